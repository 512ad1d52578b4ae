import { describeRules } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  Button,
  ButtonLink,
  Card,
  Columns,
  EmptyState,
  Loaded,
  Loading,
  Muted,
  Page,
  Row,
  Stack,
} from '@haazir/shell/ui';
import { Pencil, SearchX } from 'lucide-react';
import { useState } from 'react';
import { useParams } from 'react-router';
import { graphql } from '../../generated';
import { CountingForm } from '../features/college/counting-form';
import { LockForm } from '../features/college/lock-form';
import { TermClasses } from '../features/terms/term-classes';
import { TermDialog } from '../features/terms/term-dialog';
import { TermState } from '../features/terms/term-state';
import { describeTerm, TermBadges } from '../features/terms/term-summary';
import { TERMS_FAILED, useTerms } from './use-terms';

const SET_RULES = graphql(`
  mutation SetTermRules($id: ID!, $input: CountingRulesInput!, $reason: String) {
    result: termSetRules(id: $id, input: $input, reason: $reason) {
      term {
        ...TermSummary
      }
    }
  }
`);

const LOCK = graphql(`
  mutation LockTerm($id: ID!, $through: Day, $reason: String) {
    result: termLock(id: $id, through: $through, reason: $reason) {
      term {
        ...TermSummary
      }
    }
  }
`);

export function TermPage() {
  const { id = '' } = useParams();
  const query = useTerms();
  const [setRules, lock] = [useCommand(SET_RULES), useCommand(LOCK)];
  const [editing, setEditing] = useState(false);
  const term = query.nodes.find((each) => each.id === id);

  function content() {
    if (!term)
      return query.loading ? (
        <Loading />
      ) : (
        <Card>
          <EmptyState icon={SearchX} title="Term not found" />
        </Card>
      );
    const { closedAt, countingRules, lockedThrough } = term;
    return (
      <>
        <Columns>
          {closedAt ? (
            <Card title="Counting">
              <Muted>{describeRules(countingRules)}</Muted>
            </Card>
          ) : (
            <CountingForm
              policy={{ ...countingRules, lockedThrough }}
              save={(change) => setRules({ id, ...change })}
            />
          )}
          <Stack gap="wide">
            {!closedAt && (
              <LockForm lockedThrough={lockedThrough} save={(change) => lock({ id, ...change })} />
            )}
            <TermState term={term} />
          </Stack>
        </Columns>
        <TermClasses
          term={term}
          others={query.nodes.filter((other) => other !== term && !other.closedAt)}
          onChange={query.reload}
        />
        {editing && <TermDialog term={term} onClose={() => setEditing(false)} />}
      </>
    );
  }

  return (
    <Page
      title={term?.name ?? 'Term'}
      subtitle={
        term && (
          <Row>
            <span>{describeTerm(term)}</span>
            <TermBadges term={term} />
          </Row>
        )
      }
      back={{ to: '/admin/terms', label: 'All terms' }}
      actions={
        term && (
          <>
            <ButtonLink to={`/admin/attendance?term=${id}`}>Shortage List</ButtonLink>
            <Button icon={Pencil} onClick={() => setEditing(true)}>
              {term.closedAt ? 'Rename' : 'Edit Name and Days'}
            </Button>
          </>
        )
      }
    >
      <Loaded query={query} failure={TERMS_FAILED}>
        {content}
      </Loaded>
    </Page>
  );
}
