import { useLiveClasses, useWholeList } from '@haazir/shell/sdk';
import { useState } from 'react';
import { Navigate } from 'react-router';
import { graphql } from '../../../generated';

const JOINS = graphql(`
  query OwnJoins($after: String) {
    serverTime
    myEnrollments(first: 100, after: $after) {
      nodes {
        id
        status
      }
    }
  }
`);

/** For a mark that waits on a request to join. Once the professor decides, the dashboard says what came of it. */
export function LeaveOnceDecided() {
  const query = useWholeList(JOINS, {}, (data) => data.myEnrollments);
  useLiveClasses(query);
  const [atFirst, setAtFirst] = useState<number>();
  if (!query.data || query.loading) return null;
  const pending = query.nodes.filter(({ status }) => status === 'pending').length;
  if (atFirst === undefined) setAtFirst(pending);
  return pending < (atFirst || 1) && <Navigate to="/student" replace />;
}
