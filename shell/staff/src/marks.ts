import type { MarkStatus } from '@haazir/schema';
import { useCommand } from '../../sdk';
import { graphql } from '../generated';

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

const CLEAR_MARKS = graphql(`
  mutation ClearMarks($sessionId: ID!, $studentIds: [ID!]!, $reason: String) {
    result: marksClear(sessionId: $sessionId, studentIds: $studentIds, reason: $reason) {
      session {
        id
        presentCount
        markCount
      }
    }
  }
`);

/** A status to set by hand, or the taking back of one. */
export type MarkChoice = MarkStatus | 'clear';

export const NOT_YOUR_DAY =
  'You cannot change this session. Its teachers can, and a substitute only on their own days.';

export function useMarkCommand(sessionId: string) {
  const [set, clear] = [useCommand(SET_MARKS), useCommand(CLEAR_MARKS)];
  return (studentIds: string[], choice: MarkChoice, reason?: string): Promise<unknown> =>
    choice === 'clear'
      ? clear({ sessionId, studentIds, reason })
      : set({ sessionId, input: { studentIds, status: choice }, reason });
}
