import {
  type Change,
  className,
  formatDateTime,
  formatDay,
  formatSpan,
  HOUR,
  localDay,
  MARK_STATUSES,
  type MarkStatus,
} from '@haazir/schema';
import { AttendanceSession } from '../../../db/entities/attendance-session';
import { Class } from '../../../db/entities/class';
import { findByIds } from '../../../db/find-by-sql';
import { execute, sql } from '../../../db/sql';
import { mapInTurns } from '../../../scheduling/in-turns';
import type { Warn } from '../../../sheets/layout/layout';
import { listed, placeOf } from '../../../sheets/phrases';
import { audit } from '../../core/audit';
import type { ActorContext } from '../../core/context';
import { counted, DomainError } from '../../core/domain-error';
import { topics } from '../../core/topics';
import { changeFigures } from '../../ledger/gate';
import { isLocked, lockedMessage } from '../../ledger/lock';
import { writeFirstMarks, writeMarks } from '../../ledger/marks';
import { newCodes, newHandle } from '../../sessions/codes';
import { fieldsFrom } from '../../sessions/lecture-link';
import { ColumnSession, columnSessionsOf } from './column-sessions';
import type { DayColumn } from './register-columns';
import { type SeatedRow, skipped, type Verdict } from './seats';

/** So that the largest register is stored in seconds. */
const MOST_MARKS = 150_000;
const MOST_SESSIONS = 3000;
const IMPORTED = 'Imported from a register';

const isThere = (status: MarkStatus) => status === 'present' || status === 'late';

/** Notes in each lecture what the row changes. A mark that the student made themselves is never replaced. */
function judge(
  each: SeatedRow,
  lectureOf: (column: DayColumn) => ColumnSession,
  now: Date,
  zone: string,
): Verdict {
  const {
    given: { register },
    seat,
  } = each;
  const cells =
    register?.lectures.map((column, index) => ({
      lecture: lectureOf(column),
      status: register.marks[index] ?? 'absent',
    })) ?? [];
  const [early, earlier] = [
    cells.find(({ lecture }) => lecture.startTime > now),
    cells.map(({ lecture }) => lecture.sayers.get(seat.studentId)).find(Boolean),
  ];
  if (early)
    return skipped(`The lecture of ${formatDateTime(early.lecture.startTime, zone)} is yet to come.`);
  if (earlier) return skipped(`A duplicate of ${placeOf(earlier.given)}.`);

  const [changes, scanned] = [[] as Change[], [] as string[]];
  for (const { lecture, status } of cells) {
    lecture.sayers.set(seat.studentId, each);
    const { status: old = 'absent', byHand = true } = lecture.stored.get(seat.studentId) ?? {};
    if (old === status || (isThere(old) && status === 'present')) continue;
    if (!byHand) scanned.push(formatDay(localDay(lecture.startTime, zone)));
    else lecture.changes.set(seat.studentId, status);
    if (byHand && lecture.session)
      changes.push({ field: formatDateTime(lecture.startTime, zone), before: old, after: status });
  }
  const added = cells.filter(({ lecture }) => !lecture.session).length;
  const reason =
    [
      added > 0 && `In ${counted(added, 'new session')}.`,
      changes.length > 0 && `Changes ${counted(changes.length, 'mark')}.`,
      scanned.length > 0 && `Stays present on ${listed(scanned)}, by their own check-in.`,
    ]
      .filter(Boolean)
      .join(' ') || null;
  return changes.length > 0
    ? { outcome: 'updated', reason, changes }
    : { outcome: added > 0 ? 'created' : 'unchanged', reason };
}

async function changeMarks(
  context: ActorContext,
  { session, changes }: ColumnSession,
  why: string | undefined,
): Promise<void> {
  for (const status of MARK_STATUSES) {
    const studentIds = [...changes].flatMap(([studentId, wanted]) => (wanted === status ? studentId : []));
    if (session && studentIds.length > 0)
      await writeMarks(context, session, { studentIds, status, reason: why ?? IMPORTED });
  }
}

async function addSessions(
  context: ActorContext,
  taught: Class,
  lectures: ColumnSession[],
  why: string | undefined,
): Promise<void> {
  const [now, zone] = [context.clock.now(), context.actor.timeZone];
  const made = lectures.map(({ startTime, lecture, changes }) => {
    const endTime = lecture?.endTime ?? new Date(+startTime + HOUR);
    const times = { startTime, endTime, endedAt: endTime >= now ? now : null, createdAt: now };
    const session = context.em.create(AttendanceSession, {
      ...times,
      ...fieldsFrom(lecture),
      ...newCodes(true),
      class: taught,
      fromPaper: true,
      handle: newHandle(),
      description: IMPORTED,
    });
    audit(context, 'session.recorded', {
      class: taught,
      sessionId: session.id,
      newValue: `${formatSpan(startTime, endTime, zone)}, by import`,
      reason: why,
    });
    return { session, changes };
  });
  await context.em.flush();
  for (const { session, changes } of made) await writeFirstMarks(context, session, changes);
}

/** What the new sessions would do that the rows do not show. */
async function warnAbout(
  { em, actor: { timeZone: zone } }: ActorContext,
  taught: Class,
  added: ColumnSession[],
  rows: SeatedRow[],
  warn: Warn,
): Promise<void> {
  const name = className(taught);
  const students = await execute<{ id: string; name: string }>(
    em,
    sql`select u.id, u.name from enrollment e join user_account u on u.id = student_id where class_id = ${taught.id} and status = 'approved' order by roll_key, name`,
  );
  const missing = students
    .filter(({ id }) => added.some(({ sayers }) => !sayers.has(id)))
    .map((student) => student.name);
  warn(
    `${name} gets ${counted(added.length, 'new session')}, from ${formatDateTime(Math.min(...added.map(({ startTime }) => +startTime)), zone)}.`,
  );
  if (missing.length > 0)
    warn(
      `In ${name}, ${listed(missing)} ${missing.length > 1 ? 'have' : 'has'} no row that was read, and will be absent from the new sessions.`,
    );
  if (
    rows.some(
      ({ seat: { broughtUntil } }) => broughtUntil && added.some(({ startTime }) => startTime < broughtUntil),
    )
  )
    warn(
      `In ${name}, figures that were brought forward stand in for some of these sessions. Import 0 held to clear them.`,
    );
  if (taught.term?.countStart === 'enrollment')
    warn(
      `${taught.term.name} counts from the day that a student joins a class, so earlier sessions will not count.`,
    );
}

/** Makes a session of each column of a register, or brings the one that is there into line with it, and says what became of each row. */
export async function recordRegisters(
  context: ActorContext,
  rows: SeatedRow[],
  why: string | undefined,
  warn: Warn,
): Promise<Verdict[]> {
  const tooLarge = (what: string) =>
    new DomainError('TOO_LARGE', `The register has more than ${what}. Import it in parts, or as figures.`);
  if (rows.reduce((sum, { given }) => sum + (given.register?.marks.length ?? 0), 0) > MOST_MARKS)
    throw tooLarge(`${MOST_MARKS.toLocaleString('en-IN')} marks`);
  const verdicts = new Map<SeatedRow, Verdict>();
  let sessions = 0;

  for (const taught of (
    await findByIds(
      context.em,
      Class,
      rows.map(({ seat }) => seat.classId),
    )
  ).values()) {
    const own = rows.filter(({ seat }) => seat.classId === taught.id);
    const { lectureOf, all } = await columnSessionsOf(
      context,
      taught,
      [...new Set(own.map(({ given }) => given.register?.lectures))].flatMap((each) => each ?? []),
    );
    await mapInTurns(own, (each) =>
      verdicts.set(each, judge(each, lectureOf, context.clock.now(), context.actor.timeZone)),
    );
    const changed = [...all.values()].filter(
      ({ session, changes, sayers }) => (session ? changes : sayers).size > 0,
    );
    if (changed.length === 0) continue;
    if ((sessions += changed.length) > MOST_SESSIONS)
      throw tooLarge(`${MOST_SESSIONS.toLocaleString('en-IN')} sessions`);
    const from = new Date(Math.min(...changed.map(({ startTime }) => +startTime)));
    // All of a class or none, since a student whose row was skipped would be absent from the sessions that the rest make.
    if (taught.term?.lockedThrough && isLocked(taught.term, from) && !why) {
      for (const each of own.filter((one) =>
        ['created', 'updated'].includes(verdicts.get(one)?.outcome ?? ''),
      ))
        verdicts.set(
          each,
          skipped(`${lockedMessage(taught.term.lockedThrough)} Give a reason to override the lock.`),
        );
      continue;
    }

    const added = changed.filter(({ session }) => !session);
    if (added.length > 0) await warnAbout(context, taught, added, own, warn);
    const change = {
      what: 'Register imported',
      reaches: [{ termId: taught.term?.id, from }],
      action: null,
      class: taught,
      reason: why,
    };
    await changeFigures(context, { ...change, topics: [topics.class(taught.id)] }, async () => {
      for (const lecture of changed) await changeMarks(context, lecture, why);
      await addSessions(context, taught, added, why);
    });
  }
  return rows.map((each) => verdicts.get(each) ?? skipped('Its class has been deleted.'));
}
