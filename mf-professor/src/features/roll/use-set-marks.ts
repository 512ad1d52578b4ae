import type { MarkStatus } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { graphql } from '../../../generated';

const SET_MARKS = graphql(`
  mutation SetMarks($sessionId: ID!, $input: MarksInput!, $reason: String) {
    result: marksSet(sessionId: $sessionId, input: $input, reason: $reason) {
      session {
        id
        presentCount
        markCount
      }
    }
  }
`);

export const MARKS_FAILED = 'Failed to save attendance. Please try again.';

export type SetMarks = (studentIds: string[], status: MarkStatus, reason?: string) => Promise<unknown>;

export function useSetMarks(sessionId: string): SetMarks {
  const send = useCommand(SET_MARKS);
  return (studentIds, status, reason) => send({ sessionId, input: { studentIds, status }, reason });
}
