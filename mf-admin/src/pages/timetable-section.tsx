import { adminPath, useCan, usePageQuery } from '@haazir/shell/sdk';
import { ButtonLink, Card, Choice, EmptyState, Loaded, Page, PathTabs, useUrlParam } from '@haazir/shell/ui';
import { CalendarRange } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '../../generated';
import type { TimetableTermsQuery } from '../../generated/graphql';

const TERMS = graphql(`
  query TimetableTerms {
    today
    terms(first: 100) {
      nodes {
        id
        name
        firstDay
        lastDay
        closedAt
      }
    }
  }
`);

type TimetableTerm = TimetableTermsQuery['terms']['nodes'][number];

const SECTIONS = [
  ['', 'Week'],
  ['/untaken', 'Not Taken'],
  ['/calendar', 'Calendar'],
  ['/bells', 'Bells'],
  ['/import', 'Import'],
] as const;

interface Props {
  title: string;
  subtitle: string;
  children: (term: TimetableTerm, today: string) => ReactNode;
}

/** One of the pages under Timetable, for the term that the address names, or else the current one. */
export function TimetableSection({ title, subtitle, children }: Props) {
  const can = useCan();
  const query = usePageQuery(TERMS, {});
  const [named, choose] = useUrlParam('term');
  const { today = '', terms: { nodes: terms = [] } = {} } = query.data ?? {};
  const open = terms.filter(({ closedAt }) => !closedAt);
  const term =
    terms.find(({ id }) => id === named) ??
    open.find(({ firstDay, lastDay }) => (firstDay ?? today) <= today && today <= (lastDay ?? today)) ??
    open[0] ??
    terms[0];
  const choice = term && terms.length > 1 && (
    <Choice
      label="Term"
      value={term.id}
      options={terms.map(({ id, name, closedAt }) => [id, closedAt ? `${name} (closed)` : name])}
      onChange={choose}
    />
  );
  return (
    <Page title={title} subtitle={subtitle} actions={choice}>
      <PathTabs
        label="Timetable"
        tabs={SECTIONS.slice(0, can('manageTimetable') ? undefined : 2).map(([path, label]) => [
          `${adminPath()}/timetable${path}${named && `?term=${encodeURIComponent(named)}`}`,
          label,
        ])}
      />
      <Loaded query={query} failure="Failed to load the terms. Please try again.">
        {() =>
          term ? (
            children(term, today)
          ) : (
            <Card>
              <EmptyState
                icon={CalendarRange}
                title="No term yet"
                action={
                  <ButtonLink variant="primary" to={adminPath('/terms')}>
                    Make a Term
                  </ButtonLink>
                }
              >
                A timetable belongs to a term, and says when its classes meet.
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
