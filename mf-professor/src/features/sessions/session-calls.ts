import { useLiveReload } from '@haazir/shell/sdk';
import { useState } from 'react';
import { graphql } from '../../../generated';

const MARKED = graphql(`
  subscription AttendanceMarked($sessionId: ID!, $since: DateTime) {
    attendanceMarked(sessionId: $sessionId, since: $since) {
      id
      presentCount
      markCount
      takenWith {
        id
        presentCount
      }
    }
  }
`);

export const END_SESSION = graphql(`
  mutation EndSession($id: ID!) {
    result: sessionEnd(id: $id) {
      session {
        id
        state
        running
      }
    }
  }
`);

export const REOPEN_SESSION = graphql(`
  mutation ReopenSession($id: ID!, $insteadOf: ID) {
    result: sessionReopen(id: $id, insteadOf: $insteadOf) {
      session {
        ...LiveSession
      }
    }
  }
`);

export const DELETE_SESSION = graphql(`
  mutation DeleteSession($id: ID!) {
    result: sessionDelete(id: $id) {
      __typename
    }
  }
`);

/** Keeps a session's counts current in the cache. They were read at `readAt`, by the server's clock, or are yet to be. */
export function useLiveCounts(sessionId: string, readAt: string | undefined): void {
  const [since, setSince] = useState(readAt);
  if (readAt && !since) setSince(readAt);
  useLiveReload(MARKED, since ? { sessionId, since } : undefined);
}
