import { optional, wholeNumber } from '@haazir/schema';
import * as z from 'zod';
import { execute, executeOne, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { collegeOf, type Context } from '../core/context';
import { refuseInvalid } from '../core/domain-error';
import { inTransaction, query, unhurried } from '../core/use-case';
import { endOfSpans } from '../ledger/spans';

// Triggers note each change, with no number. Numbers are given afterwards, by one transaction at a time, and only to
// changes that have committed. So no change can ever appear behind a cursor, however long its own transaction took.
// A record keeps only its latest number, and is read as it is now.

const FEED_LOCK = 0x4841_4346;
const CHANGES_A_STEP = 5000;

/** For each kind: its records `r` with the `college_id` that each is in, and what the feed says of one. */
const RECORDS = {
  person: [
    sql`user_account`,
    sql`external_id as "externalId", role, name, email, roll_number as "rollNumber", department, batch, section, lab_group as "group",
      confirmed, deactivated_at is null as active`,
  ],
  class: [
    sql`class`,
    sql`external_id as "externalId", term_id as "termId", professor_id as "professorId", subject_code as "subjectCode",
      subject_name as "subjectName", department, batch, section, lab_group as "group", archived_at is not null as archived`,
  ],
  enrollment: [
    sql`(select e.*, ${endOfSpans} as ended_at, college_id from enrollment e join class c on c.id = class_id)`,
    sql`class_id as "classId", student_id as "studentId", status, ended_at as "endedAt", brought_attended as "broughtAttended", brought_total as "broughtTotal"`,
  ],
  session: [
    sql`(select s.*, college_id from attendance_session s join class c on c.id = class_id)`,
    sql`class_id as "classId", start_time as "startTime", coalesce(ended_at, end_time) as "endTime", periods, topic,
      (select coalesce(json_object_agg(student_id, status), '{}') from mark where session_id = r.id) as marks`,
  ],
  leave: [
    sql`leave_request`,
    sql`student_id as "studentId", kind, start_time as "startTime", end_time as "endTime", state`,
  ],
} satisfies Record<string, [Sql, Sql]>;

export const RECORD_KINDS = Object.keys(RECORDS) as (keyof typeof RECORDS)[];

const joined = (parts: Sql[], by: Sql) => parts.reduce((all, part) => sql`${all} ${by} ${part}`);
const everyRecord = joined(
  RECORD_KINDS.map((kind) => sql`select id, college_id, ${kind}::text as kind from ${RECORDS[kind][0]} r`),
  sql`union all`,
);

/** Gives these changes, each a record and a college, their colleges' next numbers. */
function numbered(changes: Sql): Sql {
  return sql`stored as (
      insert into record_change select id, college_id, kind,
        last_position + row_number() over (partition by college_id order by array_position(${RECORD_KINDS}::text[], kind), id)
      from (${changes}) c join change_feed using (college_id)
      on conflict (record_id, college_id) do update set position = excluded.position returning college_id, position),
    moved as (update change_feed f set last_position = last from (select college_id, max(position) as last from stored group by 1) s
      where s.college_id = f.college_id)`;
}

/** Numbers some changes, and drops those of colleges that follow no feed. True if more are waiting. */
export function numberChanges(outer: Context): Promise<boolean> {
  return inTransaction(outer, async ({ em }) => {
    await execute(em, sql`select pg_advisory_xact_lock(${FEED_LOCK})`);
    const ids = sql`any(array(select distinct record_id from taken where exists (select from change_feed)))`;
    const { count } = await executeOne<{ count: number }>(
      em,
      sql`with taken as (delete from unnumbered_change where ctid = any(array(select ctid from unnumbered_change limit ${CHANGES_A_STEP})) returning *),
            ${numbered(sql`select * from (${everyRecord}) r where id = ${ids} union select record_id, college_id, kind from record_change where record_id = ${ids}`)}
          select count(*)::int from taken`,
    );
    return count === CHANGES_A_STEP;
  });
}

/** A college's feed begins with all that it has. */
async function begin({ em }: Context, collegeId: string): Promise<void> {
  await execute(em, sql`select pg_advisory_xact_lock(${FEED_LOCK})`);
  const made = await execute<object>(
    em,
    sql`insert into change_feed values (${collegeId}, 0) on conflict do nothing returning college_id`,
  );
  if (made.length > 0)
    await execute(
      em,
      sql`with ${numbered(sql`select * from (${everyRecord}) r where college_id = ${collegeId}`)} select`,
    );
}

export const changesInput = z.object({
  after: optional(wholeNumber('after', 0, Number.MAX_SAFE_INTEGER, 'after is not a cursor of this feed')),
  limit: optional(wholeNumber('limit', 1, 200)),
});

/** It writes nothing but the feed's own numbers, so a read-only token may do it. */
export const readChanges = query({
  needs: can.followChanges,
  heavy: true,
  input: changesInput,
  async run(context, { after = 0, limit = 200 }) {
    const collegeId = collegeOf(context);
    await inTransaction(
      context,
      unhurried((inner) => begin(inner, collegeId)),
    );
    const isBehind = await numberChanges(context);
    const { last } = await executeOne<{ last: string }>(
      context.em,
      sql`select last_position as last from change_feed where college_id = ${collegeId}`,
    );
    if (after > Number(last))
      refuseInvalid([
        {
          field: 'after',
          message: 'after is ahead of this feed, as after a restore. Begin again without it',
        },
      ]);
    const data = RECORD_KINDS.map(
      (
        kind,
      ) => sql`when ${kind} then (select to_json(data) from (select ${RECORDS[kind][1]} from ${RECORDS[kind][0]} r
        where r.id = c.record_id and r.college_id = c.college_id) data)`,
    );
    const rows = await execute<{
      type: keyof typeof RECORDS;
      id: string;
      position: string;
      data: Record<string, unknown> | null;
    }>(
      context.em,
      sql`select kind as type, record_id as id, position, case c.kind ${joined(data, sql``)} end as data
          from (select * from record_change where college_id = ${collegeId} and position > ${after} order by position limit ${limit}) c order by position`,
    );
    return {
      changes: rows.map(({ type, id, data: record }) => ({
        type,
        id,
        deleted: record === null,
        data: record,
      })),
      cursor: rows.at(-1)?.position ?? String(after),
      hasMore: isBehind || rows.length === limit,
    };
  },
});
