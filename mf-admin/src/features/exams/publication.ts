import { formatDay } from '@haazir/schema';
import { graphql } from '../../../generated';
import type { PublicationHeadFragment } from '../../../generated/graphql';

graphql(`
  fragment PublicationHead on Publication {
    id
    number
    kind
    termName
    department
    through
    createdAt
    publishedByName
    objectionsUntil
    isOpenToObjections
    previousNumber
    replacedByNumber
    viewerCanDownload
    notes
    counts {
      students
      short
      condoned
      changed
      openObjections
    }
  }
`);

graphql(`
  fragment SubjectLine on SubjectLine {
    code
    name
    attended
    total
    percentage
    requiredPercentage
    standing
    eligibility
    internalMarks
  }
`);

export const PUBLICATION = graphql(`
  query PublicationPage($id: ID!, $search: String, $only: PublishedLineFilter, $first: Int!, $after: String) {
    stationery {
      ...Stationery
    }
    publication(id: $id) {
      ...PublicationHead
      lines(search: $search, only: $only, first: $first, after: $after) {
        totalCount
        nodes {
          studentId
          name
          rollNumber
          department
          batch
          section
          eligibility
          differences
          remarks
          subjects {
            ...SubjectLine
          }
        }
      }
    }
  }
`);

export const LINE_FILTERS = [
  ['short', 'Short'],
  ['condoned', 'Condoned in full'],
  ['changed', 'Changed since the last list'],
] as const;

export const titleOf = ({ kind, number }: PublicationHeadFragment) =>
  `${kind === 'final' ? 'Final' : 'Monthly'} list No. ${number}`;

export const scopeOf = ({ termName, department, through }: PublicationHeadFragment) =>
  `${termName}, ${department ?? 'whole college'}, through ${formatDay(through)}`;
