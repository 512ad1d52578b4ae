import { className, localDay, zoneOf } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { notify } from '../outbox/notify';

const WAITING = {
  joining: { title: 'A student asks to join', path: (id: string) => `/professor/classes/${id}` },
  correction: { title: 'A student says “I was there”', path: () => '/professor/requests' },
  objection: { title: 'A student objects to a published list', path: () => '/professor/requests' },
};

/** One notice for a class, however many ask before it is read. */
export async function tellTeachers(
  context: Context,
  taught: Class,
  what: keyof typeof WAITING,
): Promise<void> {
  const today = localDay(context.clock.now(), zoneOf(taught.term));
  const others = await execute<{ id: string }>(
    context.em,
    sql`select professor_id as id from co_teacher where class_id = ${taught.id} and (last_day is null or last_day >= ${today})`,
  );
  const { title, path } = WAITING[what];
  const notice = { about: `${what} ${taught.id}`, title, text: className(taught), path: path(taught.id) };
  const notices = [taught.professor, ...others].map(({ id }) => ({ userId: id, ...notice }));
  await notify(context, 'requestWaiting', notices, { again: true });
}
