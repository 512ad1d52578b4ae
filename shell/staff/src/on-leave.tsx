import { useApolloClient } from '@apollo/client/react';
import { type ReactNode, useState } from 'react';
import { Banner, Check } from '../../ui';
import { usePageQuery } from '../../sdk';
import { graphql } from '../generated';

const ON_LEAVE = graphql(`
  query OnLeave($id: ID!, $at: DateTime!, $known: Boolean!) {
    class(id: $id) {
      id
      studentsOnLeave(at: $at) @include(if: $known) {
        id
        name
      }
    }
  }
`);

interface OnLeave {
  /** Those of the students whom it knows to stay on leave. For a count on screen. */
  staying: string[];
  /** Who is to be marked present, by what the server says at this moment. */
  present: () => Promise<string[]>;
  control: ReactNode;
}

/**
 * For a session that is recorded with "everyone present": students on approved leave at its start stay on leave, unless
 * they are ticked by name. With `byName`, each of `studentIds` has been already.
 */
export function useOnLeave(
  classId: string,
  startTime: string,
  studentIds: string[],
  byName: boolean,
): OnLeave {
  const client = useApolloClient();
  const [confirmed, setConfirmed] = useState<string[]>([]);
  const known = !byName && /^(19|2\d)\d\d-/.test(startTime);
  const variables = { id: classId, at: known ? startTime : new Date(0).toISOString(), known };
  const { data } = usePageQuery(ON_LEAVE, variables);
  const away = (known && data?.class?.studentsOnLeave?.filter(({ id }) => studentIds.includes(id))) || [];
  const stayingOf = (students: { id: string }[]) =>
    students.map(({ id }) => id).filter((id) => !confirmed.includes(id));
  const toggle = (id: string) =>
    setConfirmed(confirmed.includes(id) ? confirmed.filter((other) => other !== id) : [...confirmed, id]);
  return {
    staying: stayingOf(away),
    async present() {
      if (!known) return studentIds;
      const fresh = await client.query({ query: ON_LEAVE, variables, fetchPolicy: 'network-only' });
      const staying = stayingOf(fresh.data?.class?.studentsOnLeave ?? []);
      return studentIds.filter((id) => !staying.includes(id));
    },
    control: away.length > 0 && (
      <Banner type="info">
        On approved leave then. They stay so, unless you tick that they were present:
        {away.map(({ id, name }) => (
          <Check key={id} checked={confirmed.includes(id)} onChange={() => toggle(id)}>
            {name}
          </Check>
        ))}
      </Banner>
    ),
  };
}
