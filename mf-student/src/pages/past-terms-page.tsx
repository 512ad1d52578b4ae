import { useWholeList } from '@haazir/shell/sdk';
import {
  ArchiveTabs,
  ButtonLink,
  Card,
  CardGrid,
  EmptyState,
  Loaded,
  Page,
  Row,
  Stack,
  TermFilter,
  Titled,
  useTermParam,
} from '@haazir/shell/ui';
import { BookOpen } from 'lucide-react';
import { graphql } from '../../generated';
import { ClassCard } from '../features/figures/class-card';
import { OverallCards } from '../features/figures/overall-card';

const PAST_TERMS = graphql(`
  query PastTerms($termId: ID, $archived: Boolean, $after: String) {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    myOverall(termId: $termId) {
      ...Overall
    }
    myEnrollments(status: approved, archived: $archived, termId: $termId, first: 100, after: $after) {
      nodes {
        ...EnrolledClass
        class {
          id
          term {
            id
            name
          }
        }
      }
    }
  }
`);

/** Archived classes, term by term. Choosing a term adds its overall figure. */
export function PastTermsPage() {
  const termId = useTermParam();
  const query = useWholeList(
    PAST_TERMS,
    termId ? { termId } : { archived: true },
    (data) => data.myEnrollments,
  );
  return (
    <Page title="Student Dashboard" heading="My Classes">
      {!termId && <ArchiveTabs />}
      <Loaded query={query} failure="Failed to load classes. Please try again.">
        {({ terms, myOverall }) => (
          <>
            <TermFilter terms={terms.nodes} none="All terms" />
            {termId && <OverallCards overall={myOverall} enrollments={query.nodes} />}
            {[...terms.nodes, undefined].map((term) => {
              const enrollments = query.nodes.filter((enrollment) => enrollment.class.term?.id === term?.id);
              return (
                enrollments.length > 0 && (
                  <Stack key={term?.id ?? ''}>
                    {!termId && terms.nodes.length > 0 && (
                      <Row justify="between">
                        <Titled title={term?.name ?? 'Other classes'} />
                        {term && (
                          <ButtonLink
                            aria-label={`See Overall in ${term.name}`}
                            to={`?show=archived&term=${term.id}`}
                          >
                            See Overall
                          </ButtonLink>
                        )}
                      </Row>
                    )}
                    <CardGrid>
                      {enrollments.map((enrollment) => (
                        <ClassCard key={enrollment.id} enrollment={enrollment} />
                      ))}
                    </CardGrid>
                  </Stack>
                )
              );
            })}
            {query.nodes.length === 0 && (
              <Card>
                <EmptyState icon={BookOpen} title="No archived classes" />
              </Card>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
