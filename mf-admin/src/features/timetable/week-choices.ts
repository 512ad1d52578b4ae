import { type Placement, placementLabel } from '@haazir/schema';
import { graphql } from '../../../generated';
import type { WeekChoicesQuery } from '../../../generated/graphql';

export const CHOICES = graphql(`
  query WeekChoices($termId: ID!, $after: String) {
    bells {
      ...Bells
    }
    weekChoices(termId: $termId) {
      rooms
      sections {
        department
        batch
        section
        classIds
      }
    }
    classes(filter: { termId: $termId }, first: 500, after: $after) {
      nodes {
        id
        name
        subjectCode
        archivedAt
        professor {
          id
          name
        }
      }
    }
  }
`);

export const KINDS = { section: 'Section', professor: 'Professor', room: 'Room' };

export type Classes = WeekChoicesQuery['classes']['nodes'];

/** Whose week a grid shows. */
export interface View {
  by: keyof typeof KINDS;
  key: string;
  label: string;
  filter: { section?: Placement; professorId?: string; room?: string };
  classes: Classes;
}

export function viewsOf({ weekChoices }: WeekChoicesQuery, classes: Classes): View[] {
  const professors = [...new Map(classes.map(({ professor }) => [professor.id, professor.name]))].sort(
    ([, one], [, other]) => one.localeCompare(other),
  );
  return [
    ...(weekChoices?.sections ?? []).map(({ department, batch, section, classIds }): View => {
      const label = placementLabel({ department, batch, section });
      return {
        by: 'section',
        key: label,
        label,
        filter: { section: { department, batch, section } },
        classes: classes.filter(({ id }) => classIds.includes(id)),
      };
    }),
    ...professors.map(([key, label]): View => ({
      by: 'professor',
      key,
      label,
      filter: { professorId: key },
      classes: classes.filter(({ professor }) => professor.id === key),
    })),
    ...(weekChoices?.rooms ?? []).map((room): View => ({
      by: 'room',
      key: room,
      label: room,
      filter: { room },
      classes,
    })),
  ];
}
