import {
  addDays,
  className,
  DEFAULT_RULES,
  formatDate,
  formatDay,
  id,
  localDay,
  mondayOf,
  naturalKey,
  optional,
  type Outcome,
  type Placement,
  placementLabel,
  zoneOf,
} from '@haazir/schema';
import * as z from 'zod';
import { Class } from '../../db/entities/class';
import type { Term } from '../../db/entities/term';
import { User } from '../../db/entities/user';
import { findByIds } from '../../db/find-by-sql';
import { execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { isEnrollmentInScope } from '../access/classes';
import { studentIdsInScope } from '../access/members';
import { type ActorContext } from '../core/context';
import { notFound } from '../core/domain-error';
import { query } from '../core/use-case';
import type { Tallied } from '../ledger/class-tally';
import { overallOf, sumSubject } from '../ledger/student-sums';
import { places, standsAt } from '../ledger/places';
import { countsOverall, isInTermsLists, latestFirst, subjectOf } from '../ledger/rules';
import { withEarlierClasses } from '../ledger/spans';
import { placesByWeek } from '../ledger/sums';
import { tallyEach, tallyWeeks } from '../ledger/tally';
import { asOfRange } from '../ledger/within-dates';
import { condonedIn, remarksOn } from '../reports/condoned';

const TREND_WEEKS = 30;

interface Seat extends Tallied {
  taught: Class;
}

/** A subject's classes, such as its lecture and its lab, are added together, as the shortage list does. */
async function termFiguresOf(context: ActorContext, term: Term | undefined, seats: Seat[], isWhole: boolean) {
  const [rules, asOf] = [term ?? DEFAULT_RULES, asOfRange({}, context.clock.now(), term)];
  const isCounted = ({ taught }: Seat) => countsOverall(taught) && isInTermsLists(taught);
  const subjects = new Map<string, [Seat, ...Seat[]]>();
  for (const seat of seats) {
    const key = naturalKey(subjectOf(seat.taught).code) + (isCounted(seat) ? '' : ` ${seat.classId}`);
    subjects.set(key, [seat, ...(subjects.get(key) ?? [])]);
  }
  return {
    term: term ?? null,
    overall: isWhole ? await overallOf(context, seats.filter(isCounted), rules, asOf) : null,
    subjects: [...subjects]
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([, parts]) => ({
        code: subjectOf(parts[0].taught).code,
        name: subjectOf(parts[0].taught).name,
        classes: parts.map(({ taught }) => taught),
        classIds: parts.map(({ classId }) => classId),
        countsOverall: isCounted(parts[0]),
        figures: sumSubject(
          parts.map(({ figures }) => figures),
          rules,
          asOf,
        ),
      })),
  };
}

async function daysOf({ em, clock, actor }: ActorContext, which: Sql) {
  const rows = await execute<{ startTime: Date; outcome: Outcome; subjectCode: string; periods: number }>(
    em,
    sql`select ${standsAt} as "startTime", outcome, s.periods, subject_code as "subjectCode"
        from ${places(which, {}, clock.now())} place join attendance_session s on s.id = session_id join class c on c.id = s.class_id
        order by 1, subject_code`,
  );
  const days = new Map<string, typeof rows>();
  for (const row of rows) {
    const day = localDay(row.startTime, actor.timeZone);
    days.set(day, [...(days.get(day) ?? []), row]);
  }
  return [...days].map(([day, sessions]) => ({ day, sessions }));
}

/** In sentences, oldest first. */
async function movesOf(
  { em, actor }: ActorContext,
  student: User,
  seats: Seat[],
  isWhole: boolean,
): Promise<string[]> {
  const placements = isWhole
    ? await execute<Placement & { day: string }>(
        em,
        sql`select to_char(replaced_on, 'YYYY-MM-DD') as day, department, batch, section, lab_group as "group"
            from past_placement where user_id = ${student.id} order by replaced_on`,
      )
    : [];
  const placed = placements.flatMap((was, index) => {
    const [from, to] = [placementLabel(was), placementLabel(placements[index + 1] ?? student)];
    return from ? { day: was.day, text: `${formatDay(was.day)}: from ${from} to ${to || 'no section'}` } : [];
  });
  const ended = seats.flatMap(({ endedAt, movedToId, taught }) =>
    endedAt && +endedAt > 0
      ? {
          day: localDay(endedAt, actor.timeZone),
          text: `${formatDate(endedAt, actor.timeZone)}: ${movedToId ? 'moved out of' : 'left'} ${className(taught)}`,
        }
      : [],
  );
  return [...placed, ...ended].sort((one, other) => one.day.localeCompare(other.day)).map(({ text }) => text);
}

/** All of a student, for those who have them in their care. For anyone else, the part that their own classes hold. */
export const readStudentRecord = query({
  needs: can.viewStudentRecord,
  input: z.object({ id: id(), termId: optional(id()) }),
  async run(context, { id: studentId, termId }) {
    const { em, clock } = context;
    const own = await execute<object>(
      em,
      sql`select where ${studentId}::uuid in (${studentIdsInScope(context)})`,
    );
    const isWhole = own.length > 0;
    const tallied = await tallyEach(
      context,
      sql`e.student_id = ${studentId} and ${isEnrollmentInScope(context)}`,
    );
    if (!isWhole && tallied.length === 0) throw notFound('Student');
    const student = await em.findOneOrFail(User, studentId);
    const classes = await findByIds(
      em,
      Class,
      tallied.map(({ classId }) => classId),
    );
    const seats = tallied.flatMap((each) => {
      const taught = classes.get(each.classId);
      return taught ? { ...each, taught } : [];
    });
    // A class that they were moved from counts inside the one that they were moved to, if that is here.
    const counted = seats.filter(({ movedToId }) => !seats.some((other) => other.id === movedToId));

    const terms = [...new Set(counted.map(({ term }) => term))].sort((one, other) =>
      one && other
        ? Number(one.closedAt !== null) - Number(other.closedAt !== null) || latestFirst(one, other)
        : one
          ? -1
          : 1,
    );
    const term = terms.find((each) => each?.id === termId && termId) ?? terms[0];
    const inTerm = (wanted: Term | undefined) => counted.filter((seat) => seat.term === wanted);
    const which = withEarlierClasses(sql`e.id = any(${inTerm(term).map((seat) => seat.id)}::uuid[])`);
    const lastDay = localDay(term?.closedAt ?? clock.now(), zoneOf(term));
    const shown = await termFiguresOf(context, term, inTerm(term), isWhole);
    const condoned = await condonedIn(context, term ? [term] : [], [studentId]);
    return {
      student,
      isWhole,
      shown,
      remarks: shown.overall && remarksOn({ ...shown, overall: shown.overall }, condoned.get(studentId)),
      terms: await Promise.all(terms.map((each) => termFiguresOf(context, each, inTerm(each), isWhole))),
      days: await daysOf(context, which),
      trend: await tallyWeeks(
        context,
        [{ term, which }],
        addDays(mondayOf(lastDay), -7 * (TREND_WEEKS - 1)),
        term ?? DEFAULT_RULES,
        placesByWeek,
      ),
      moves: await movesOf(context, student, seats, isWhole),
    };
  },
});
