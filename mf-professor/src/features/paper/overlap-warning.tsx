import { usePageQuery } from '@haazir/shell/sdk';
import { Banner, ButtonLink, formatSpan } from '@haazir/shell/ui';
import { graphql } from '../../../generated';

const SESSION_TIMES = graphql(`
  query SessionTimes($id: ID!) {
    class(id: $id) {
      id
      sessions(first: 500) {
        nodes {
          id
          startTime
          endTime
        }
      }
    }
  }
`);

interface Props {
  classId: string;
  startTime: string;
  endTime: string;
}

/** A lecture that is recorded twice counts twice. It is only a warning, since a class may really meet again at once. */
export function OverlapWarning({ classId, startTime, endTime }: Props) {
  const sessions = usePageQuery(SESSION_TIMES, { id: classId }).data?.class?.sessions.nodes;
  const other = sessions?.find(
    (held) =>
      Date.parse(held.startTime) < Date.parse(endTime) && Date.parse(held.endTime) > Date.parse(startTime),
  );
  if (!other) return null;
  return (
    <Banner
      type="warning"
      action={<ButtonLink to={`/professor/sessions/${other.id}`}>Its Roster</ButtonLink>}
    >
      This class already has a session then: {formatSpan(other.startTime, other.endTime)}. If it is the same
      lecture, correct that one, or it counts twice.
    </Banner>
  );
}
