import { type Change, formatBells, formatDay, type ImportOutcome, labelKey } from '@haazir/schema';
import type { Class } from '../../../db/entities/class';
import { mapInTurns } from '../../../scheduling/in-turns';
import { placeOf } from '../../../sheets/phrases';
import { newSlot, revised, type Slot, type SlotTime } from '../../timetable/slot-rows';
import type { Entry } from './entries';

export interface Wanted {
  entry: Entry;
  taught: Class;
  time: SlotTime;
}

export interface SlotPlan {
  outcome: ImportOutcome;
  reason?: string;
  changes?: Change[];
  /** It is new, or was to end and now goes on. */
  adds?: boolean;
  /** What is to be stored. */
  slots: Slot[];
}

function changesOf(old: Slot, next: SlotTime): Change[] {
  const said = (slot: SlotTime) => ({
    time: formatBells(slot),
    room: slot.room,
    periods: String(slot.periods),
  });
  const [before, after] = [said(old), said(next)];
  return [
    ...(['time', 'room', 'periods'] as const)
      .filter((field) => labelKey(before[field] ?? '') !== labelKey(after[field] ?? ''))
      .map((field) => ({ field, before: before[field], after: after[field] })),
    ...(old.lastDay ? [{ field: 'last day', before: formatDay(old.lastDay), after: null }] : []),
  ];
}

/**
 * A lecture of the sheet is the class's slot that starts then, or else one that it overlaps, or else new. `fromFor` gives
 * the day from which a class's change holds. Slots of these classes that the sheet does not have are `leftOut`.
 */
export async function planSlots(
  wanted: Wanted[],
  stored: Slot[],
  fromFor: (classId: string, old?: Slot) => string,
) {
  const latest = new Map(
    stored
      .toSorted((one, other) => one.firstDay.localeCompare(other.firstDay))
      .map((slot) => [slot.seriesId, slot]),
  );
  const free = new Map<string, Set<Slot>>(wanted.map(({ taught }) => [taught.id, new Set()]));
  for (const slot of latest.values()) free.get(slot.classId)?.add(slot);
  function claim({ taught, time }: Wanted, fits: (slot: Slot) => boolean): Slot | undefined {
    const own = free.get(taught.id);
    const found = [...(own ?? [])].filter((slot) => slot.day === time.day && fits(slot));
    const slot = found.find(({ lastDay }) => !lastDay) ?? found[0];
    if (slot) own?.delete(slot);
    return slot;
  }
  const firsts = new Map<string, Wanted>();
  const keyOf = ({ taught, time }: Wanted) => `${taught.id} ${time.day} ${time.starts}`;
  const exact = await mapInTurns(wanted, (each) => {
    if (firsts.has(keyOf(each))) return undefined;
    firsts.set(keyOf(each), each);
    return claim(each, (slot) => slot.starts === each.time.starts);
  });

  const plans = await mapInTurns(wanted, (each, index): SlotPlan => {
    const [{ entry, taught, time }, first] = [each, firsts.get(keyOf(each))];
    if (first !== each)
      return {
        outcome: 'skipped',
        reason: `A duplicate of ${placeOf(first?.entry.records[0] ?? { line: 0 })}.`,
        slots: [],
      };
    const old =
      exact[index] ??
      claim(each, (slot) => !slot.lastDay && slot.starts < time.ends && time.starts < slot.ends);
    if (!old)
      return { outcome: 'created', adds: true, slots: [newSlot(taught.id, time, fromFor(taught.id))] };
    // An empty cell erases nothing, and nor does a guess at the periods.
    const isSameTime = old.starts === time.starts && old.ends === time.ends;
    const next = {
      ...time,
      room: time.room ?? old.room,
      periods: isSameTime && !entry.hasPeriods ? old.periods : time.periods,
    };
    const changes = changesOf(old, next);
    return changes.length === 0
      ? { outcome: 'unchanged', slots: [] }
      : {
          outcome: 'updated',
          changes,
          adds: old.lastDay !== null,
          slots: revised(old, { ...next, lastDay: null }, fromFor(taught.id, old)),
        };
  });
  return {
    plans,
    leftOut: [...free.values()].flatMap((slots) => [...slots]).filter(({ lastDay }) => !lastDay),
  };
}
