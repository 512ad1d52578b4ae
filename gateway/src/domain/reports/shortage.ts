import {
  BROUGHT_FORWARD_LEFT_OUT,
  className,
  type CountingRules,
  type DateRange,
  DEFAULT_PAGE_SIZE,
  pageInput,
  shortageInput,
  type Shortfall,
  type Standing,
} from '@haazir/schema';
import type { z } from 'zod';
import { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { Term } from '../../db/entities/term';
import { findBySql } from '../../db/find-by-sql';
import { execute, sql } from '../../db/sql';
import { inParts, mapInTurns, stopIfGone } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { membersInScope } from '../access/members';
import { studentsOf, studentsOfArchive, studentsOn } from '../college/listed-students';
import { policyOf } from '../college/policy';
import { findTerm } from '../college/terms';
import { byId } from '../core/by-id';
import { type ActorContext, collegeOf } from '../core/context';
import { counted } from '../core/domain-error';
import { slicePage } from '../core/paging';
import { query } from '../core/use-case';
import { ClassTally } from '../ledger/class-tally';
import { countsOverall, isCovered, judgingTerm, latestFirst, professorNameOf } from '../ledger/rules';
import { isStillListed } from '../ledger/spans';
import { isOnList, tallyByClass } from '../ledger/tally';
import { asOfRange } from '../ledger/within-dates';
import { withAccounts } from './class-report';
import { condonedIn, remarksOn } from './condoned';
import { sortKeyFor } from './shortage-order';
import { ListedSubject, Part, ShortageRow, shortageRowsOver, ShortageStudent } from './shortage-row';
import { countHalfDays } from '../ledger/student-sums';

/** Classes are counted for about so many students at a time, two statements at once. */
const BATCH_SIZE = 2500;

export interface ShortageList extends DateRange {
  collegeName: string;
  timeZone: string;
  /** The one that was asked for. */
  term: Term | undefined;
  /** The terms of its classes, latest first. */
  terms: Term[];
  /** Those of the term that has most of its classes. */
  countingRules: CountingRules;
  asOf: Date;
  subjects: ListedSubject[];
  /** What the list leaves out. */
  notes: string[];
  /** A whole row is made when it is wanted, since a college's would be slow to keep. */
  lines: { standing: Standing; hasSessions: boolean; row: () => ShortageRow }[];
}

/** Where to find one student's figures in one class. */
interface Seat {
  taught: Class;
  tally: ClassTally;
  index: number;
}

function isBelow({ overall, subjects }: ShortageRow, shortfall: Shortfall): boolean {
  return (
    (shortfall !== 'subject' && overall.standing !== 'meets') ||
    (shortfall !== 'overall' && subjects.some(({ figures }) => figures.standing !== 'meets'))
  );
}

/** The figures of these students in these classes, and perhaps of their classmates. */
async function* tallyInBatches(
  context: ActorContext,
  classes: Class[],
  students: ShortageStudent[],
  range: DateRange,
) {
  const few =
    students.length <= BATCH_SIZE / 2 ? sql`and e.student_id = any(${students.map(({ id }) => id)})` : sql``;
  const batches = inParts(
    classes.map(({ id }) => id),
    Math.ceil(classes.length / Math.ceil((students.length || 1) / BATCH_SIZE)) || 1,
  );
  const count = async (ids?: string[]) =>
    ids ? tallyByClass(context, sql`e.class_id = any(${ids}) ${few}`, range) : [];

  for (let index = 0, current = count(batches[0]); index < batches.length; index++) {
    const next = count(batches[index + 1]);
    // If this one fails, or the caller has gone, nobody awaits the next.
    next.catch(() => undefined);
    yield await current;
    stopIfGone(context.hasGone);
    current = next;
  }
}

/** Of the students in scope, or of only those with these ids. */
export async function listShortage(
  context: ActorContext,
  {
    from,
    to,
    below,
    archived,
    termId,
    orderBy,
    subjectCode,
    descending,
    ...filter
  }: z.output<typeof shortageInput>,
  ids?: string[],
): Promise<ShortageList> {
  const { em, hasGone } = context;
  const now = context.clock.now();
  const collegeId = collegeOf(context);
  const term = termId ? await findTerm(context, termId, 'termId') : undefined;
  const asOf = asOfRange({ to }, now, term, context.actor.timeZone);
  const source = term ? studentsOf(term) : archived ? studentsOfArchive(collegeId) : studentsOn(null);
  const [everyone, covered] = await Promise.all([
    execute<ShortageStudent & { leftAt: Date | null }>(
      em,
      sql`select id, name, email, roll_number as "rollNumber", department, batch, section, lab_group as "group", left_at as "leftAt"
          from ${source} u where ${membersInScope(context, { ...filter, ids })}
          order by ${orderBy === 'name' ? sql`lower(name),` : sql``} roll_key, name, email`,
    ),
    findBySql(
      em,
      Class,
      sql`select * from class c where college_id = ${collegeId} and ${isCovered({ termId, archived })} order by created_at, id`,
    ),
  ]);
  const students = everyone.filter(({ leftAt }) =>
    isStillListed(leftAt, context.actor.timeZone, to, term?.lastDay),
  );

  const seatsOf = new Map<string, Seat[]>();
  await mapInTurns(students, ({ id }) => seatsOf.set(id, []));
  const [known, listed] = [byId(covered), new Set<Class>()];
  const atOneMoment = { ...context, clock: { now: () => now } };
  for await (const batch of tallyInBatches(atOneMoment, covered, students, { from, to }))
    await mapInTurns(
      batch,
      (tally) => {
        const taught = known.get(tally.classId);
        tally.studentIds.forEach((studentId, index) => {
          if (taught && !tally.isMovedOut(index) && seatsOf.get(studentId)?.push({ taught, tally, index }))
            listed.add(taught);
        });
      },
      hasGone,
    );

  // Noted apart from the lines: a student whose figures are left out may seem to meet, and so not be among them.
  let broughtLeftOut = false;
  function partsOf(student: ShortageStudent): Part[] {
    const parts: Part[] = [];
    for (const { taught, tally, index } of seatsOf.get(student.id) ?? []) {
      const tallied = tally.at(index);
      broughtLeftOut ||= tallied.figures.broughtForwardLeftOut && countsOverall(taught);
      if (isOnList(tallied, { to }))
        parts.push({ enrollmentId: tallied.id, taught, figures: tallied.figures });
    }
    return parts;
  }

  const classes = covered.filter((taught) => listed.has(taught));
  const countingRules = term ?? judgingTerm(classes) ?? (await policyOf(context));
  const terms = term
    ? [term]
    : [...new Set(classes.flatMap((taught) => taught.term ?? []))].sort(latestFirst);
  const { subjects, rowOf } = shortageRowsOver(classes, { countingRules, terms, asOf });
  const countedIds = (student: ShortageStudent) =>
    partsOf(student).flatMap(({ taught, enrollmentId }) => (countsOverall(taught) ? enrollmentId : []));
  const halfDays = await countHalfDays(
    atOneMoment,
    terms.some(({ countsHalfDays }) => countsHalfDays) ? await mapInTurns(students, countedIds) : [],
    { from, to },
  );
  const keyOf = sortKeyFor({ orderBy, subjectCode, descending });
  const lines = await mapInTurns(
    students,
    (student, position) => {
      const row = () => rowOf(student, partsOf(student), halfDays.get(student.id));
      const made = row();
      return {
        row,
        standing: made.overall.standing,
        hasSessions: made.overall.totalSessions > 0,
        isKept: !below || isBelow(made, below),
        key: keyOf(made, position),
      };
    },
    hasGone,
  );

  const leftOut = classes
    .filter((taught) => !countsOverall(taught))
    .map((taught) => `${className(taught)}, by ${professorNameOf(taught)}`);
  const deactivated = everyone.length - students.length;
  const notes = [
    ...(leftOut.length > 0
      ? [`Left out, because the professor is not confirmed: ${leftOut.join('; ')}.`]
      : []),
    ...(deactivated > 0 ? [`Left out: ${counted(deactivated, 'deactivated student')}.`] : []),
    ...(broughtLeftOut ? [BROUGHT_FORWARD_LEFT_OUT] : []),
  ];
  return {
    collegeName: term?.closedCollegeName ?? (await em.findOneOrFail(College, collegeId)).name,
    timeZone: context.actor.timeZone,
    term,
    terms,
    countingRules,
    from,
    to,
    asOf,
    subjects,
    notes,
    lines: lines.filter(({ isKept }) => isKept).sort((one, other) => one.key - other.key),
  };
}

/** The college's own students, in roll order unless another is asked for. */
export const readWholeShortage = query({
  needs: can.viewStudents,
  heavy: true,
  input: shortageInput,
  run: (context, filter) => listShortage(context, filter),
});

/** One page of the same list, with what holds for all of it. */
export const readShortage = query({
  needs: can.viewStudents,
  heavy: true,
  input: shortageInput.safeExtend(pageInput.shape),
  async run(context, { first = DEFAULT_PAGE_SIZE, after, ...filter }) {
    const { lines, ...list } = await listShortage(context, filter);
    const withoutSessions = lines.filter(({ hasSessions }) => !hasSessions).length;
    const standings = { meets: 0, condonable: 0, below: 0, withoutSessions };
    for (const { standing } of lines) standings[standing]++;
    const page = slicePage(lines, { first, after });
    const rows = page.items.map(({ row }) => row());
    const condoned = await condonedIn(
      context,
      list.terms,
      rows.map(({ student }) => student.id),
    );
    const items = rows.map((row) => ({ ...row, remarks: remarksOn(row, condoned.get(row.student.id)) }));
    return { ...list, standings, rows: await withAccounts(context, { ...page, items }) };
  },
});
