import { bellsInput, formatBells, id, idInput, MAX_PERIODS, noInput, optional } from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import { violates } from '../../db/failures';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf, todayOf } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { command, query } from '../core/use-case';
import { changesFrom, refusePast } from './holding-from';
import { findSlots, revised, storeSlots } from './slot-rows';

interface Times {
  starts: string;
  ends: string;
}

export interface Period extends Times {
  name: string;
  isBreak?: boolean;
  afternoon?: boolean;
}

export interface Bells {
  id: string;
  name: string;
  /** In order. */
  periods: Period[];
}

export function findBells(context: ActorContext): Promise<Bells[]> {
  return execute<Bells>(
    context.em,
    sql`select id, name, (select json_agg(json_build_object('name', name, 'starts', starts, 'ends', ends, 'isBreak', is_break, 'afternoon', afternoon) order by starts)
        from bell_period where bells_id = b.id) as periods
      from bells b where college_id = ${collegeOf(context)} order by created_at, name`,
  );
}

/** The first bells that ring at both of these times, and how many of their periods lie between. */
export function bellsAt(
  all: Bells[],
  { starts, ends }: Times,
): { bellsId: string; periods: number } | undefined {
  for (const { id: bellsId, periods } of all) {
    const within = periods.filter(
      (period) => !period.isBreak && period.starts >= starts && period.ends <= ends,
    );
    if (within[0]?.starts === starts && within.at(-1)?.ends === ends)
      return { bellsId, periods: Math.min(within.length, MAX_PERIODS) };
  }
  return undefined;
}

export async function storeBells(
  context: ActorContext,
  { id: bellsId, name, periods }: Bells,
): Promise<void> {
  const { em, clock } = context;
  try {
    await execute(
      em,
      sql`insert into bells (id, created_at, college_id, name) values (${bellsId}, ${clock.now()}, ${collegeOf(context)}, ${name})
        on conflict (id) do update set name = excluded.name`,
    );
  } catch (error) {
    if (!violates(error, 'bells_name_unique')) throw error;
    throw new DomainError('ALREADY_EXISTS', `Other bells already have the name ${name}.`, { field: 'name' });
  }
  await execute(em, sql`delete from bell_period where bells_id = ${bellsId}`);
  await execute(
    em,
    sql`insert into bell_period select ${bellsId}, name, starts, ends, coalesce("isBreak", false), coalesce(afternoon, starts >= '12:30')
      from json_to_recordset(${JSON.stringify(periods)}) as given (name text, starts text, ends text, "isBreak" boolean, afternoon boolean)`,
  );
  audit(context, 'bells.changed', {
    newValue: `${name}: ${periods.map((period) => `${period.name} ${formatBells(period)}`).join('; ')}`,
  });
}

/** A slot follows its periods, by their names. One whose period has gone keeps its times. */
async function retimeSlots(context: ActorContext, old: Bells, next: Bells, from: string): Promise<void> {
  const renamed = (period?: Period) =>
    next.periods.find(({ name }) => name.toLowerCase() === period?.name.toLowerCase());
  const slots = await findSlots(
    context,
    sql`bells_id = ${old.id} and (last_day is null or last_day >= ${from}) and class_id in (select id from class where archived_at is null)`,
  );
  const dayFor = await changesFrom(context, slots, from);
  const changed = slots.flatMap((slot) => {
    const [starts, ends] = [
      renamed(old.periods.find((period) => period.starts === slot.starts))?.starts,
      renamed(old.periods.find((period) => period.ends === slot.ends))?.ends,
    ];
    const stays =
      !starts ||
      !ends ||
      starts >= ends ||
      (starts === slot.starts && ends === slot.ends) ||
      dayFor(slot) > (slot.lastDay ?? '9');
    return stays ? [] : revised(slot, { starts, ends }, dayFor(slot));
  });
  if (changed.length > 0)
    await refusePast(context, from, sql`select class_id from slot where bells_id = ${old.id}`);
  await storeSlots(context, changed);
}

export const listBells = query({ needs: can.viewTimetable, input: noInput, run: findBells });

const MOST_BELLS = 20;

export const saveBells = command({
  needs: can.manageTimetable,
  input: bellsInput.extend({ id: optional(id()) }),
  async run(context, { id: bellsId, from = todayOf(context), ...fields }) {
    await execute(
      context.em,
      sql`select from class where college_id = ${collegeOf(context)} and id in (select class_id from slot where bells_id = ${bellsId ?? null}) order by id for no key update`,
    );
    const all = await findBells(context);
    const [old, next] = [all.find((each) => each.id === bellsId), { ...fields, id: bellsId ?? randomUUID() }];
    if (bellsId && !old) throw notFound('Bells');
    if (!old && all.length >= MOST_BELLS)
      throw new DomainError('CONFLICT', `A college can have ${MOST_BELLS} sets of bells.`);
    await storeBells(context, next);
    if (old) await retimeSlots(context, old, next, from);
    return (await findBells(context)).find((each) => each.id === next.id);
  },
});

/** Their slots keep their times. */
export const deleteBells = command({
  needs: can.manageTimetable,
  input: idInput,
  async run(context, input) {
    const [deleted] = await execute<{ name: string }>(
      context.em,
      sql`delete from bells where id = ${input.id} and college_id = ${collegeOf(context)} returning name`,
    );
    if (!deleted) throw notFound('Bells');
    audit(context, 'bells.changed', { oldValue: deleted.name, newValue: 'Deleted' });
    return input;
  },
});
