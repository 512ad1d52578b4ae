import { usePageQuery } from '@haazir/shell/sdk';
import {
  Card,
  Choice,
  EligibilityBadge,
  EmptyState,
  Loaded,
  Muted,
  Page,
  RowList,
  SubjectLines,
  useUrlParam,
} from '@haazir/shell/ui';
import { GraduationCap } from 'lucide-react';
import { graphql } from '../../generated';
import { CondonationCard } from '../features/requests/condonation-card';
import { PublishedList } from '../features/exams/published-list';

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

const EXAMS = graphql(`
  query StudentExams($termId: ID) {
    myEligibility(termId: $termId) {
      eligibility
      term {
        id
        name
      }
      terms {
        id
        name
      }
      subjects {
        ...SubjectLine
      }
    }
    condonations(first: 20) {
      nodes {
        ...OwnCondonation
      }
    }
    publications(termId: $termId, first: 12) {
      nodes {
        ...OwnPublication
      }
    }
    objections(first: 100) {
      nodes {
        ...OwnObjection
      }
    }
  }
`);

export function ExamsPage() {
  const [termId, setTermId] = useUrlParam('term');
  const query = usePageQuery(EXAMS, { termId: termId || null });
  return (
    <Page
      title="Exams"
      subtitle="Whether your attendance is enough to sit them. Haazir reports it, and your college decides."
    >
      <Loaded query={query} failure="Failed to load attendance data. Please try again.">
        {({ myEligibility: own, condonations, publications, objections }) => (
          <>
            {own && own.terms.length > 1 && (
              <Choice
                label="Term"
                value={own.term.id}
                options={own.terms.map(({ id, name }) => [id, name])}
                onChange={setTermId}
              />
            )}
            {publications.nodes
              .filter(({ isOpenToObjections }) => isOpenToObjections)
              .map((list) => (
                <PublishedList
                  key={list.id}
                  list={list}
                  objections={objections.nodes}
                  onChange={query.reload}
                />
              ))}
            {own ? (
              <>
                <Card
                  title={`${own.term.name}, as it stands`}
                  actions={<EligibilityBadge eligibility={own.eligibility} />}
                  flush
                >
                  <RowList>
                    <SubjectLines lines={own.subjects} />
                  </RowList>
                </Card>
                <CondonationCard
                  termId={own.term.id}
                  condonation={condonations.nodes.find((each) => each.termId === own.term.id)}
                  condonable={own.subjects
                    .filter(({ standing }) => standing === 'condonable')
                    .map(({ code }) => code)}
                  onChange={query.reload}
                />
              </>
            ) : (
              <Card>
                <EmptyState icon={GraduationCap} title="Nothing to report yet">
                  You have no class in your college.
                </EmptyState>
              </Card>
            )}
            {publications.nodes
              .filter(
                ({ isOpenToObjections, termId: its }) => !isOpenToObjections && its === (own?.term.id ?? its),
              )
              .map((list) => (
                <PublishedList
                  key={list.id}
                  list={list}
                  objections={objections.nodes}
                  onChange={query.reload}
                />
              ))}
            {publications.nodes.length === 0 && (
              <Muted>When your college publishes a list, your lines in it show here.</Muted>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
