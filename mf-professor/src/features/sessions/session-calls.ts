import { useLiveReload } from '@haazir/shell/sdk';
import { graphql } from '../../../generated';

const MARKED = graphql(`
  subscription AttendanceMarked($sessionId: ID!) {
    attendanceMarked(sessionId: $sessionId) {
      id
      presentCount
      markCount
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

/** Keeps a session's counts current in the cache, and calls back after its marks change. */
export function useLiveMarks(sessionId: string, onChange?: () => void): void {
  useLiveReload(MARKED, { sessionId }, onChange);
}
