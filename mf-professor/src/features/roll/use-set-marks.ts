import { type MarkChoice, useMarkCommand } from '@haazir/shell/staff';
import { useState } from 'react';

export const MARKS_FAILED = 'Failed to save attendance. Please try again.';

export type SetMarks = (studentIds: string[], choice: MarkChoice, reason?: string) => Promise<unknown>;

/** Changes to one student's mark are sent one after another, so the last tap is the one that stays. */
export function useSetMarks(sessionId: string): SetMarks {
  const send = useMarkCommand(sessionId);
  const [lastChanges] = useState(() => new Map<string, Promise<unknown>>());
  return (studentIds, choice, reason) => {
    const earlier = studentIds.flatMap((id) => lastChanges.get(id) ?? []);
    const change = Promise.allSettled(earlier).then(() => send(studentIds, choice, reason));
    for (const id of studentIds) lastChanges.set(id, change);
    return change;
  };
}
