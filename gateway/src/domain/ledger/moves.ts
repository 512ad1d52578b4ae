import { className, formatDate, zoneOf } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { execute, sql, Sql } from '../../db/sql';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import type { Context } from '../core/context';
import { topics } from '../core/topics';
import { changeFigures, type FigureChange } from './gate';
import { releaseHeldScans } from './held-scans';
import { countsOverall } from './rules';
import { hasFigures, spanBefore, spanSince } from './spans';

export interface Move {
  enrollmentId: string;
  student: { id: string; name: string };
  from: Class;
  to: Class;
}

interface Target {
  id: string;
  sourceId: string;
  /** It has a record of its own, which the move cuts or takes in. */
  hasRecord: boolean;
}

/** Whether a move regroups the student's earlier figures too, and not only their days from now on. */
function regroups({ from, to }: Move): boolean {
  return countsOverall(from) !== countsOverall(to);
}

/** Of enrolment `e`, in the class that the student of `source` is being moved to. */
const hasOwnRecord = sql`(e.moved_to_id is distinct from source.id and (${hasFigures} or e.brought_until is not null))`;

function pairsOf(moves: Move[]): Sql {
  return sql`unnest(${moves.map((move) => move.enrollmentId)}::uuid[], ${moves.map(({ to }) => to.id)}::uuid[]) as move (source_id, class_id)
    join enrollment source on source.id = move.source_id`;
}

/** Those of these moves that may reach a locked day, even when they hold from now. */
export async function movesNeedingReason({ em }: Context, moves: Move[]): Promise<Move[]> {
  const locked = moves.filter(({ from }) => from.term?.lockedThrough);
  if (locked.length === 0) return [];
  const doubled = byId(
    await execute<{ id: string }>(
      em,
      sql`select source.id from ${pairsOf(locked)}
          join enrollment e on e.class_id = move.class_id and e.student_id = source.student_id where ${hasOwnRecord}`,
    ),
  );
  return locked.filter((move) => regroups(move) || doubled.has(move.enrollmentId));
}

async function findOrMakeTargets({ em, clock }: Context, moves: Move[]): Promise<Target[]> {
  await execute(
    em,
    sql`insert into enrollment (id, created_at, class_id, student_id, status)
        select gen_random_uuid(), ${clock.now()}, move.class_id, student_id, 'pending' from ${pairsOf(moves)} on conflict do nothing`,
  );
  return execute<Target>(
    em,
    sql`select e.id, source.id as "sourceId", ${hasOwnRecord} as "hasRecord" from ${pairsOf(moves)}
        join enrollment e on e.class_id = move.class_id and e.student_id = source.student_id`,
  );
}

async function storeMoves(context: Context, targets: Target[], at: Date): Promise<void> {
  const { em, clock } = context;
  const [now, targetIds, sourceIds] = [
    clock.now(),
    targets.map(({ id }) => id),
    targets.map(({ sourceId }) => sourceId),
  ];
  const pairs = sql`unnest(${sourceIds}::uuid[], ${targetIds}::uuid[]) as move (source_id, target_id)`;
  const chainOf = (end: Sql) =>
    sql`e.student_id = (select student_id from enrollment where id = ${end}) and coalesce(e.moved_to_id, e.id) = ${end}`;

  // Of someone who was in both classes, each earlier moment stays with the class that they are moved from.
  await execute(
    em,
    sql`update enrollment e set moved_to_id = nullif(target_id, e.id), moved_at = coalesce(e.moved_at, ${now}),
          first_counted_day = case when e.id = target_id then source.first_counted_day else e.first_counted_day end,
          spans = case when ${hasFigures} then e.spans * ${spanBefore(at)} - source.spans else '{}' end
        from ${pairs}, lateral (select range_agg(spans) as spans, max(first_counted_day) filter (where id = source_id) as first_counted_day
          from enrollment e where ${chainOf(sql`source_id`)}) source
        where e.student_id = (select student_id from enrollment where id = source_id)
          and target_id in (e.id, e.moved_to_id) and e.moved_to_id is distinct from source_id`,
  );
  await execute(
    em,
    sql`update enrollment e set spans = e.spans * ${spanBefore(at)}, moved_to_id = nullif(target_id, e.id), moved_at = coalesce(e.moved_at, ${now}),
          status = case when e.id = source_id then 'removed' else e.status end, removed_at = coalesce(e.removed_at, ${now})
        from ${pairs} where ${chainOf(sql`source_id`)}`,
  );
  await execute(
    em,
    sql`update enrollment set spans = spans + ${spanSince(at)}, status = 'approved', removed_at = null, ended_by_leaving = false,
          approved_at = coalesce(approved_at, ${now}) where id = any(${targetIds})`,
  );
  // Figures brought forward stand in for everything through their day, so only the latest of them can stay.
  await execute(
    em,
    sql`update enrollment set brought_total = 0, brought_attended = 0 where brought_total > 0 and id in (
          select older.id from ${pairs}, lateral (select id from enrollment e where ${chainOf(sql`target_id`)} and brought_until is not null
            order by brought_until desc, brought_total desc, id offset 1) older)`,
  );
  await releaseHeldScans(context, targetIds);
}

/** Ends each student's span in one class and opens one in another. No figure is copied. Gives the new enrolments' ids. */
export async function moveStudents(
  context: Context,
  moves: Move[],
  at: Date,
  reason?: string,
): Promise<string[]> {
  if (moves.length === 0) return [];
  await context.em.flush();
  const targets = await findOrMakeTargets(context, moves);
  const wholly = [
    ...moves.filter(regroups).map(({ enrollmentId }) => enrollmentId),
    ...targets.filter(({ hasRecord }) => hasRecord).flatMap(({ id, sourceId }) => [id, sourceId]),
  ];
  const [only] = moves.length === 1 ? moves : [];
  const change: FigureChange = {
    what: 'Student moved',
    reaches: [
      ...[...new Set(moves.map(({ from }) => from.term?.id))].map((termId) => ({ termId, from: at })),
      ...(wholly.length > 0 ? [{ enrollments: sql`e.id = any(${wholly})` }] : []),
    ],
    action: null,
    class: only?.from,
    person: only?.student,
    reason,
    topics: moves.flatMap(({ student, from, to }) => [
      topics.person(student.id),
      topics.roster(from.id),
      topics.roster(to.id),
    ]),
  };
  await changeFigures(context, change, () => storeMoves(context, targets, at));
  for (const { student, from, to } of moves)
    audit(context, 'student.moved', {
      class: from,
      person: student,
      oldValue: className(from),
      newValue: `${className(to)}, from ${formatDate(at, zoneOf(to.term))}`,
      reason,
    });
  return targets.map(({ id }) => id);
}
