import { type Eligibility, id, optional, OVERALL, shortageInput, type Standing } from '@haazir/schema';
import * as z from 'zod';
import { Term } from '../../db/entities/term';
import { findBySql } from '../../db/find-by-sql';
import { sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { onBehalfOf } from '../access/stand-in';
import type { ActorContext, Context } from '../core/context';
import { query } from '../core/use-case';
import { latestFirst } from '../ledger/rules';
import { hasFigures } from '../ledger/spans';
import { type Condoned, condonedIn, isCondoned, remarksOn } from './condoned';
import { listShortage, type ShortageList } from './shortage';
import type { ShortageRow, ShortageStudent } from './shortage-row';

/** One student in one subject, or overall. A published list stores these as they are. */
export interface SubjectLine {
  code: string;
  name: string;
  classIds: string[];
  attended: number;
  total: number;
  percentage: number;
  requiredPercentage: number;
  standing: Standing;
  eligibility: Eligibility;
  internalMarks: number | null;
}

export interface EligibilityRow {
  student: ShortageStudent;
  /** The worst of its lines. */
  eligibility: Eligibility;
  /** The overall line comes last. */
  subjects: SubjectLine[];
  remarks: string | null;
}

/** A condonation changes no figure. */
export function judged(row: ShortageRow, orders: Condoned[] = []): EligibilityRow {
  const { student, overall, subjects } = row;
  const together = {
    code: OVERALL,
    name: overall.inHalfDays ? 'in half-days' : '',
    classIds: [],
    figures: overall,
  };
  const lines = [...subjects, together].map((subject): SubjectLine => {
    const { code, name, classIds, figures } = subject;
    const {
      attendedSessions: attended,
      totalSessions: total,
      percentage,
      requiredPercentage,
      standing,
      internalMarks,
    } = figures;
    const eligibility = standing === 'meets' ? 'meets' : isCondoned(subject, orders) ? 'condoned' : 'short';
    return {
      code,
      name,
      classIds,
      attended,
      total,
      percentage,
      requiredPercentage,
      standing,
      eligibility,
      internalMarks,
    };
  });
  const worst = (['short', 'condoned'] as const).find((each) =>
    lines.some(({ eligibility }) => eligibility === each),
  );
  return { student, eligibility: worst ?? 'meets', subjects: lines, remarks: remarksOn(row, orders) };
}

export type EligibilityList = Omit<ShortageList, 'lines'> & { lines: (() => EligibilityRow)[] };

export async function listEligibility(
  context: ActorContext,
  filter: z.output<typeof shortageInput>,
  ids?: string[],
): Promise<EligibilityList> {
  const list = await listShortage(context, filter, ids);
  const condoned = await condonedIn(context, list.terms, ids);
  const lines = list.lines.map(({ row }) => () => {
    const made = row();
    return judged(made, condoned.get(made.student.id));
  });
  return { ...list, lines };
}

export const readWholeEligibility = query({
  needs: can.viewStudents,
  heavy: true,
  input: shortageInput,
  run: (context, filter) => listEligibility(context, filter),
});

/** Whoever calls it has checked that the caller may know. Undefined for a student who is not in the term's list. */
export async function eligibilityOf(
  context: Context,
  term: Term,
  studentId: string,
): Promise<EligibilityRow | undefined> {
  const college = onBehalfOf(context, { id: term.collegeId, timeZone: term.timeZone });
  return (await listEligibility(college, { termId: term.id }, [studentId])).lines[0]?.();
}

/** As it stands now, in the term that is named or else their current one. Null when they have no class in their college. */
export const readOwnEligibility = query({
  needs: can.attend,
  input: z.object({ termId: optional(id()) }),
  async run(context, { termId }) {
    const { em, actor } = context;
    const terms = await findBySql(
      em,
      Term,
      sql`select * from term where college_id = ${actor.collegeId} and id in (
            select term_id from enrollment e join class c on c.id = class_id where student_id = ${actor.id} and ${hasFigures})`,
    );
    terms.sort(
      (one, other) =>
        Number(one.closedAt !== null) - Number(other.closedAt !== null) || latestFirst(one, other),
    );
    const term = terms.find((each) => each.id === termId) ?? terms[0];
    const row = term && (await eligibilityOf(context, term, actor.id));
    return row ? { ...row, term, terms } : null;
  },
});
