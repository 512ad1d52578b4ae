import type { MarkStatus } from '@haazir/schema';
import { type ClockReading, lastClockReading, shelf, useHost, useShelf } from '@haazir/shell/sdk';
import { useEffect, useState } from 'react';
import { v4 as newKey } from 'uuid';

/** By student, of those whom the professor has touched. */
export type Marks = Partial<Record<string, MarkStatus>>;

/** A roll in progress. A class has one at a time, which all tabs share. */
export interface Draft {
  /** Its class's. */
  id: string;
  key: string;
  revision: number;
  marks: Marks;
  /** By the device's clock, at the first tap. */
  begunAt?: number;
  clock?: ClockReading;
  lectureId?: string;
}

/** The last roll of a class that was saved on this device. */
export interface SavedRoll {
  id: string;
  key: string;
  className: string;
  /** By the server's clock, as far as it was known. */
  calledAt: number;
  studentIds: string[];
  marks: Marks;
}

export const drafts = shelf<Draft>('roll-drafts', 'work');
export const savedRolls = shelf<SavedRoll>('saved-rolls', 'copies');

/** The server's time at a moment of this device's, as far as it is known. */
export function corrected(moment = Date.now(), clock = lastClockReading()): number {
  return moment + (clock?.offset ?? 0);
}

const blank = (classId: string): Draft => ({ id: classId, key: newKey(), revision: 0, marks: {} });

/** Undefined until the device has been read. A tap shows at once, and is written behind it. */
export function useDraft(classId: string, lectureId: string | undefined) {
  const { user, notify } = useHost();
  const all = useShelf(drafts, user.id);
  const stored = all?.find(({ id }) => id === classId);
  const [own, setOwn] = useState<Draft>();
  if (stored && (!own || stored.revision > own.revision)) setOwn(stored);
  else if (all && !own) setOwn(blank(classId));

  // Even a roll that nobody has touched is stored, so that two tabs save it under one key.
  const untouched = own?.revision === 0 ? own : undefined;
  useEffect(() => {
    if (untouched) drafts.put(user.id, untouched).catch(console.warn);
  }, [untouched, user.id]);
  if (!own) return undefined;
  const draft = own;

  function replace(next: Draft) {
    const revised = { ...next, revision: draft.revision + 1 };
    setOwn(revised);
    drafts.put(user.id, revised).catch(() =>
      notify({
        type: 'error',
        message: 'This browser is not keeping the roll. Do not leave the page before saving.',
      }),
    );
  }
  return {
    draft,
    setMarks: (marks: Marks) =>
      replace({
        ...draft,
        ...(!draft.begunAt && { begunAt: Date.now(), clock: lastClockReading(), lectureId }),
        marks,
      }),
    startAfresh: () => replace(blank(classId)),
  };
}
