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
  /** The marks of the saved roll that it corrects. */
  amends?: Marks;
}

/** The last roll of a class that was saved on this device. */
export interface SavedRoll extends Pick<Draft, 'id' | 'key' | 'marks' | 'clock' | 'lectureId'> {
  className: string;
  begunAt: number;
  studentIds: string[];
}

export const drafts = shelf<Draft>('roll-drafts', 'work');
export const savedRolls = shelf<SavedRoll>('saved-rolls', 'copies');

/** The server's time at a moment of this device's, as far as it is known. */
export function corrected(moment = Date.now(), clock = lastClockReading()): number {
  return moment + (clock?.offset ?? 0);
}

export const calledAt = ({ begunAt, clock }: Pick<Draft, 'begunAt' | 'clock'>) => corrected(begunAt, clock);

const hasMarks = ({ marks }: Draft) => Object.values(marks).some(Boolean);

/** Opens a saved roll again. What is changed goes as a roll of its own, since the first may have arrived already. */
export async function amend(
  userId: string,
  { id, marks, begunAt, clock, lectureId }: SavedRoll,
): Promise<void> {
  const revision = 1 + ((await drafts.all(userId)).find((draft) => draft.id === id)?.revision ?? 0);
  // A moment later, so that it is sent after the first.
  await drafts.put(userId, {
    ...blank(id),
    revision,
    marks,
    amends: marks,
    begunAt: begunAt + 1,
    clock,
    lectureId,
  });
}

const blank = (classId: string): Draft => ({ id: classId, key: newKey(), revision: 0, marks: {} });

/** Undefined until the device has been read. A tap shows at once, and is written behind it. */
export function useDraft(classId: string) {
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
    /** The first mark fixes its time. With the last one taken back, it has none again. */
    change: (changes: Partial<Pick<Draft, 'marks' | 'lectureId'>>) => {
      const next = { ...draft, ...changes };
      const begun = { begunAt: draft.begunAt ?? Date.now(), clock: draft.clock ?? lastClockReading() };
      replace({
        ...next,
        ...(hasMarks(next) || next.amends ? begun : { begunAt: undefined, clock: undefined }),
      });
    },
    startAfresh: () => replace(blank(classId)),
  };
}
