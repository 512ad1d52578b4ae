import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  Card,
  Check,
  EmptyState,
  Loaded,
  Muted,
  Page,
  useQuickAction,
} from '@haazir/shell/ui';
import { Plus, SearchX } from 'lucide-react';
import { useState } from 'react';
import { Link, Navigate, useParams } from 'react-router';
import { graphql } from '../../generated';
import { DutyList } from '../features/duties/duty-list';
import { GrantDutyDialog } from '../features/duties/grant-duty-dialog';

const PERSON = graphql(`
  query PersonPage($id: ID!) {
    placements {
      ...Placements
    }
    users(filter: { ids: [$id] }, first: 1) {
      nodes {
        id
        name
        email
        role
        department
        confirmed
        teaching
        duties {
          ...DutyRow
        }
      }
    }
  }
`);

const SET_TEACHING = graphql(`
  mutation SetTeaching($id: ID!, $teaching: Boolean!) {
    result: userSetTeaching(id: $id, teaching: $teaching) {
      user {
        id
        teaching
      }
    }
  }
`);

/** A professor or a member of staff. A student has a page of their own kind. */
export function PersonPage() {
  const { id = '' } = useParams();
  const query = usePageQuery(PERSON, { id });
  const person = query.data?.users.nodes[0];
  const [granting, setGranting] = useState(false);
  const setTeaching = useCommand(SET_TEACHING);
  const toggle = useQuickAction(
    (teaching: boolean) => setTeaching({ id, teaching }),
    'Failed to change the account. Please try again.',
  );
  if (person?.role === 'student') return <Navigate to={`/admin/students/${id}`} replace />;
  const give = person?.confirmed && (
    <Button variant="primary" icon={Plus} onClick={() => setGranting(true)}>
      Give a Duty
    </Button>
  );
  return (
    <Page
      title="Person"
      heading={person?.name}
      subtitle={
        person &&
        [person.teaching ? 'Professor' : 'Staff', person.department, person.email].filter(Boolean).join(' · ')
      }
      back={{ to: '/admin/users', label: 'All users' }}
      actions={give}
    >
      <Loaded query={query} failure="Failed to load users. Please try again.">
        {({ placements }) =>
          !person ? (
            <Card>
              <EmptyState icon={SearchX} title="Person not found" />
            </Card>
          ) : !person.confirmed ? (
            <Banner type="info">
              They registered themselves. Confirm the account, under Users, before giving them a duty.
            </Banner>
          ) : (
            <>
              <Card title="Duties" actions={<Link to="/admin/users/duties">Who holds what</Link>} flush>
                <DutyList duties={person.duties} onChange={query.reload} />
              </Card>
              <Card>
                <Check
                  checked={!person.teaching}
                  disabled={toggle.busy}
                  onChange={() => toggle.run(!person.teaching)}
                >
                  Does not teach
                </Check>
                <Muted>For a clerk. They are shown as Staff, and are not among Total Professors.</Muted>
              </Card>
              {granting && (
                <GrantDutyDialog
                  person={person}
                  placements={placements}
                  onSaved={query.reload}
                  onClose={() => setGranting(false)}
                />
              )}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
