import { day, formatBells, formatDay, id, idInput, slotInput } from '@haazir/schema';
import type { z } from 'zod';
import type { Class } from '../../db/entities/class';
import { sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope, lockClassForUpdate } from '../access/classes';
import { audit } from '../core/audit';
import { type ActorContext, todayOf } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { command } from '../core/use-case';
import { bellsAt, findBells } from './bells';
import { clashesOf } from './clashes';
import { changesFrom, refusePast } from './holding-from';
import {
  endSeries,
  findSlots,
  keepMovedLectures,
  newSlot,
  revised,
  type Slot,
  type SlotTime,
  storeSlots,
} from './slot-rows';
import { slotsFrom } from './week';

export function describeSlot(slot: SlotTime): string {
  return [slot.day, formatBells(slot), slot.room].filter(Boolean).join(', ');
}

async function timeOf(
  context: ActorContext,
  { day: name, starts, ends, periods, room, bellsId }: z.output<typeof slotInput>,
): Promise<SlotTime> {
  const all = (await findBells(context)).filter((bells) => (bellsId ?? bells.id) === bells.id);
  if (bellsId && all.length === 0) throw notFound('Bells', 'bellsId');
  const rung = bellsAt(all, { starts, ends });
  return {
    day: name,
    starts,
    ends,
    periods: periods ?? rung?.periods ?? 1,
    room: room ?? null,
    bellsId: rung?.bellsId ?? null,
  };
}

/** Stores them, and gives the last with what it clashes with. */
async function save(context: ActorContext, taught: Class, slots: Slot[], old?: Slot) {
  const [slot] = slots.slice(-1) as [Slot];
  const all = await slotsFrom(context, slot.firstDay, taught.term?.id ?? slot.id);
  const twin = all.find(
    (other) =>
      other.classId === slot.classId &&
      other.seriesId !== old?.seriesId &&
      other.day === slot.day &&
      other.starts === slot.starts &&
      other.firstDay <= (slot.lastDay ?? '9'),
  );
  if (twin)
    throw new DomainError(
      'ALREADY_EXISTS',
      `This class is in the timetable then already, from ${formatDay(twin.firstDay)}.`,
      { field: 'starts' },
    );
  await storeSlots(context, slots);
  audit(context, 'timetable.changed', {
    class: taught,
    oldValue: old && describeSlot(old),
    newValue: `${describeSlot(slot)}, from ${formatDay(slot.firstDay)}`,
  });
  const saved = { ...slot, class: taught };
  return {
    ...saved,
    clashes: clashesOf(
      saved,
      all.filter((other) => other.id !== old?.id),
    ),
  };
}

export const createSlot = command({
  needs: can.editSlots,
  input: slotInput.safeExtend({ classId: id('Choose a class') }),
  async run(context, { classId, ...input }) {
    const taught = await lockClassForUpdate(context, classId);
    const from = input.from ?? todayOf(context);
    await refusePast(context, from, sql`select ${classId}::uuid`);
    return save(context, taught, [newSlot(classId, await timeOf(context, input), from)]);
  },
});

/** With the day from which a change to it holds. */
async function lockSlot(context: ActorContext, slotId: string, wanted = todayOf(context)) {
  const find = async () => {
    const [slot] = await findSlots(
      context,
      sql`id = ${slotId} and timetable_day is not null and class_id in (${classIdsInScope(context)})`,
    );
    if (!slot) throw notFound('Slot');
    return slot;
  };
  const taught = await lockClassForUpdate(context, (await find()).classId);
  const slot = await find();
  await refusePast(context, wanted, sql`select ${taught.id}::uuid`);
  const from = (await changesFrom(context, [slot], wanted))(slot);
  if (slot.lastDay && slot.lastDay < from)
    throw new DomainError(
      'CONFLICT',
      `This slot holds only through ${formatDay(slot.lastDay)}. Look at the timetable of a later day.`,
      { field: 'from' },
    );
  return { taught, slot, from };
}

export const updateSlot = command({
  needs: can.editSlots,
  input: slotInput.safeExtend(idInput.shape),
  async run(context, { id: slotId, ...input }) {
    const { taught, slot, from } = await lockSlot(context, slotId, input.from);
    if (input.day !== slot.day) await keepMovedLectures(context, sql`id = ${slot.id}`, from);
    return save(context, taught, revised(slot, await timeOf(context, input), from), slot);
  },
});

export const endSlot = command({
  needs: can.editSlots,
  input: idInput.extend({ from: day('The first day') }),
  async run(context, input) {
    const { taught, slot, from } = await lockSlot(context, input.id, input.from);
    await endSeries(context, slot, from);
    audit(context, 'timetable.changed', {
      class: taught,
      oldValue: describeSlot(slot),
      newValue: `None, from ${formatDay(from)}`,
    });
    return {};
  },
});
