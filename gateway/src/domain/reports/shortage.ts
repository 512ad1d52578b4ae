import {
  BROUGHT_FORWARD_LEFT_OUT,
  className,
  type CountingRules,
  type DateRange,
  DEFAULT_PAGE_SIZE,
  naturalKey,
  pageInput,
  type Placement,
  shortageInput,
  type Shortfall,
  type Standing,
} from '@haazir/schema';
import type { z } from 'zod';
import { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { Term } from '../../db/entities/term';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { memberCondition } from '../access/members';
import { studentsOf, studentsOfArchive, studentsOn } from '../college/listed-students';
import { policyOf } from '../college/policy';
import { findTerm } from '../college/terms';
import { byId } from '../core/by-id';
import { type ActorContext, collegeOf } from '../core/context';
import { counted } from '../core/domain-error';
import { offsetOf } from '../core/paging';
import { query } from '../core/use-case';
import { type Figures, sumFigures } from '../ledger/figures';
import { countsOverall, coveredClasses, judgingTerm, latestFirst, professorNameOf } from '../ledger/rules';
import { hasFigures, isStillListed } from '../ledger/spans';
import { asOfRange, broughtWithin, isOnList, type Tallied, tallyEach } from '../ledger/tally';
import { withAccounts } from './class-report';

/** Students are counted so many at a time, which bounds the memory that a college of any size needs. */
const BATCH_SIZE = 1000;

interface Student extends Placement {
  id: string;
  name: string;
  email: string;
  rollNumber: string | null;
}

interface ListedSubject {
  code: string;
  name: string;
}

export interface ShortageRow {
  student: Student;
  overall: Figures;
  /** A subject's classes, such as its lecture and its lab, are added together. */
  subjects: (ListedSubject & { figures: Figures; classIds: string[] })[];
  classesLeftOut: Class[];
}

export interface ShortageList extends DateRange {
  collegeName: string;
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
  batches: AsyncIterable<ShortageRow[]>;
}

function isBelow({ overall, subjects }: ShortageRow, shortfall: Shortfall): boolean {
  return shortfall === 'overall'
    ? overall.standing !== 'meets'
    : subjects.some(({ figures }) => figures.standing !== 'meets');
}

function subjectsOf(classes: Class[]): Map<string, ListedSubject> {
  const named = classes.map(
    ({ subjectCode: code, subjectName: name }) => [code.toLowerCase(), { code, name }] as const,
  );
  return new Map(named.sort(([one], [other]) => (naturalKey(one) < naturalKey(other) ? -1 : 1)));
}

async function openList(
  context: ActorContext,
  { from, to, below, archived, termId, ...filter }: z.output<typeof shortageInput>,
): Promise<ShortageList> {
  const { em } = context;
  const now = context.clock.now();
  const college = await em.findOneOrFail(College, collegeOf(context));
  const term = termId ? await findTerm(context, termId, 'termId') : undefined;
  const asOf = asOfRange({ to }, now, term);
  const source = term ? studentsOf(term) : archived ? studentsOfArchive(college.id) : studentsOn(null);
  const everyone = await execute<Student & { leftAt: Date | null }>(
    em,
    sql`
      select id, name, email, roll_number as "rollNumber", department, batch, section, lab_group as "group", left_at as "leftAt"
      from ${source} u where ${memberCondition(college.id, filter)} order by roll_key, name, email`,
  );
  const students = everyone.filter(({ leftAt }) => isStillListed(leftAt, to, term?.lastDay));
  const isListed = sql`${hasFigures} and moved_to_id is null and student_id in (select unnest(${`{${students.map(({ id }) => id).join()}}`}::uuid[]))`;
  const classIds = await execute<{ id: string }>(
    em,
    sql`select distinct class_id as id from enrollment e where ${isListed}`,
  );
  const classes = await em.find(
    Class,
    { college, id: classIds.map(({ id }) => id), ...coveredClasses({ termId, archived }) },
    { orderBy: { createdAt: 'asc', id: 'asc' } },
  );
  const countingRules = term ?? judgingTerm(classes) ?? (await policyOf(context));
  const terms = term
    ? [term]
    : [...new Set(classes.flatMap((taught) => taught.term ?? []))].sort(latestFirst);
  const classesById = byId(classes);
  const subjects = subjectsOf(classes.filter(countsOverall));
  const order = new Map([...subjects.keys()].map((key, index) => [key, index]));

  const ages = new Map(classes.map(({ id }, index) => [id, index]));
  const ageOf = ({ classId }: Tallied) => ages.get(classId) ?? 0;

  function added(parts: Tallied[]): Figures {
    const judge =
      terms.length > 1 && judgingTerm(parts.flatMap(({ classId }) => classesById.get(classId) ?? []));
    return sumFigures(
      parts.map(({ figures }) => figures),
      judge || countingRules,
      asOf,
    );
  }

  function rowOf(student: Student, tallied: Tallied[]): ShortageRow {
    const parts = new Map<string, Tallied[]>();
    const [overall, classesLeftOut]: [Tallied[], Class[]] = [[], []];
    for (const each of tallied.sort((one, other) => ageOf(one) - ageOf(other))) {
      const taught = classesById.get(each.classId);
      if (!taught || each.movedToId || !isOnList(each, { to })) continue;
      const key = taught.subjectCode.toLowerCase();
      if (countsOverall(taught)) {
        parts.set(key, [...(parts.get(key) ?? []), each]);
        overall.push(each);
      } else classesLeftOut.push(taught);
    }
    const own = [...parts]
      .sort(([one], [other]) => (order.get(one) ?? 0) - (order.get(other) ?? 0))
      .map(([key, ofSubject]) => {
        const { code, name } = subjects.get(key) ?? { code: key, name: key };
        return {
          code,
          name,
          figures: added(ofSubject),
          classIds: ofSubject.map(({ classId }) => classId),
        };
      });

    return { student, subjects: own, classesLeftOut, overall: added(overall) };
  }

  async function* batches() {
    const atOneMoment = { ...context, clock: { now: () => now } };
    const count = async (start: number) => {
      const batch = students.slice(start, start + BATCH_SIZE);
      const tallied = new Map(batch.map(({ id }): [string, Tallied[]] => [id, []]));
      const which = sql`e.student_id = any(${[...tallied.keys()]}) and e.class_id = any(${[...classesById.keys()]})`;
      for (const each of batch.length > 0 ? await tallyEach(atOneMoment, which, { from, to }) : [])
        tallied.get(each.studentId)?.push(each);
      return batch
        .map((student) => rowOf(student, tallied.get(student.id) ?? []))
        .filter((row) => !below || isBelow(row, below));
    };

    // The database counts the next batch while this one is handled. If the reader has gone by then, nobody awaits it.
    for (let start = 0, current = count(0); start < students.length; start += BATCH_SIZE) {
      const next = count(start + BATCH_SIZE);
      next.catch(() => undefined);
      yield await current;
      current = next;
    }
  }

  const leftOut = classes
    .filter((taught) => !countsOverall(taught))
    .map((taught) => `${className(taught)}, by ${professorNameOf(taught)}`);
  const deactivated = everyone.length - students.length;
  // Asked apart from the rows: a student whose figures are left out may seem to meet, and so not be among them.
  const brought =
    from || to
      ? await execute<{ until: Date }>(
          em,
          sql`select distinct brought_until as until from enrollment e
      where brought_total > 0 and coalesce(moved_to_id, id) in (select id from enrollment e
              where ${isListed} and class_id = any(${classes.filter(countsOverall).map(({ id }) => id)}))`,
        )
      : [];
  const reachOf = broughtWithin({ from, to });
  const notes = [
    ...(leftOut.length > 0
      ? [`Left out, because the professor is not confirmed: ${leftOut.join('; ')}.`]
      : []),
    ...(deactivated > 0 ? [`Left out: ${counted(deactivated, 'deactivated student')}.`] : []),
    ...(brought.some(({ until }) => reachOf(until) === 'split') ? [BROUGHT_FORWARD_LEFT_OUT] : []),
  ];
  return {
    collegeName: term?.closedCollegeName ?? college.name,
    term,
    terms,
    countingRules,
    from,
    to,
    asOf,
    subjects: [...subjects.values()],
    notes,
    batches: batches(),
  };
}

/** The college's own students in roll order, to be read as they are counted. */
export const streamShortage = query({ needs: can.viewCollege, input: shortageInput, run: openList });

/** One page of the same list, with what holds for all of it. */
export const readShortage = query({
  needs: can.viewCollege,
  input: shortageInput.safeExtend(pageInput.shape),
  async run(context, { first = DEFAULT_PAGE_SIZE, after, ...filter }) {
    const offset = offsetOf({ after });
    const { batches, ...list } = await openList(context, filter);
    const standings: Record<Standing, number> = { meets: 0, condonable: 0, below: 0 };
    const rows: ShortageRow[] = [];
    let totalCount = 0;

    for await (const batch of batches) {
      for (const row of batch) {
        standings[row.overall.standing]++;

        if (totalCount++ >= offset && rows.length < first) rows.push(row);
      }
    }

    return { ...list, standings, rows: await withAccounts(context, { items: rows, offset, totalCount }) };
  },
});
