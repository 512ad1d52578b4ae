import {
  datedInput,
  fits,
  flag,
  formatDate,
  id,
  localDay,
  optional,
  type Placement,
  placementInput,
  placementKey,
  placementLabel,
  placementOf,
  zoneOf,
} from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { Term } from '../../db/entities/term';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope } from '../access/classes';
import { loadSpellings } from '../college/departments';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { commandInSteps, inTransaction, rehearse } from '../core/use-case';
import { type Move, movesNeedingReason, moveStudents } from '../ledger/moves';
import { momentOf } from '../ledger/spans';
import { lookUp, tallyEach } from '../ledger/tally';
import { lockConfirmedMember } from '../people/directory';
import { changePlacements } from '../people/placements';
import { forgetRejections } from './rejected';

export interface Replaced {
  student: { id: string; name: string };
  from: Placement;
  to: Placement;
}

interface SectionPlan {
  moves: Move[];
  /** Classes of the old section that the student stays in, each with the reason. */
  unmoved: { studentId: string; class: Class; reason: string }[];
}

/** The classes that take the place of one for somebody placed there: a lab for a lab, and a lecture for a lecture. */
function counterparts(old: Class, siblings: Class[], to: Placement): Class[] {
  const alike = siblings.filter(
    (other) => other.term === old.term && fits(to, other) && !other.group === !old.group,
  );
  const ownSection = alike.filter((other) => !other.section === !old.section);
  return ownSection.length > 0 ? ownSection : alike.filter((other) => other.section);
}

/** A term that had ended before a change keeps the student where they were. */
export function notEndedBy(moment: Date): (term: Term) => boolean {
  return ({ lastDay, timeZone }) => !lastDay || lastDay >= localDay(moment, timeZone);
}

/** For each current class whose label a student no longer fits, the class of the same subject whose label they do. */
export async function planSectionMoves(
  context: ActorContext,
  replaced: Replaced[],
  inTerm: (term: Term) => boolean,
): Promise<SectionPlan> {
  const plan: SectionPlan = { moves: [], unmoved: [] };
  if (replaced.length === 0) return plan;
  const students = new Map(replaced.map((each) => [each.student.id, each]));
  const classes = byId(
    await context.em.find(Class, { id: among(classIdsInScope(context)), archivedAt: null }),
  );
  const bySubject = new Map<string, Class[]>();
  for (const taught of classes.values()) {
    const code = taught.subjectCode.toLowerCase();
    bySubject.set(code, [...(bySubject.get(code) ?? []), taught]);
  }
  const enrollments = await execute<{ id: string; classId: string; studentId: string }>(
    context.em,
    sql`select e.id, class_id as "classId", student_id as "studentId" from enrollment e join class c on c.id = class_id
        where student_id = any(${[...students.keys()]}) and status = 'approved' order by lower(subject_code), c.created_at, c.id`,
  );
  const taken = new Set<string>();
  for (const { id: enrollmentId, classId, studentId } of enrollments) {
    const [from, change] = [classes.get(classId), students.get(studentId)];
    if (!from?.term || !inTerm(from.term) || !change || fits(change.to, from)) continue;
    const [to, another] = counterparts(from, bySubject.get(from.subjectCode.toLowerCase()) ?? [], change.to);
    if (to && !another && !taken.has(`${studentId} ${to.id}`)) {
      taken.add(`${studentId} ${to.id}`);
      plan.moves.push({ enrollmentId, student: change.student, from, to });
    } else if (fits(change.from, from)) {
      const where =
        placementLabel({ section: change.to.section, group: from.group && change.to.group }) ||
        'The new placement';
      plan.unmoved.push({
        studentId,
        class: from,
        reason: `${where} has ${another ? 'several classes' : 'no class'} of ${from.subjectCode}`,
      });
    }
  }
  return plan;
}

/** For an import, which has no reason to give: it leaves alone what could reach a locked day. */
export async function withoutLockedMoves(
  context: ActorContext,
  { moves, unmoved }: SectionPlan,
): Promise<SectionPlan> {
  const locked = new Set(await movesNeedingReason(context, moves));
  return {
    moves: moves.filter((move) => !locked.has(move)),
    unmoved: [
      ...unmoved,
      ...[...locked].map(({ student, from }) => ({
        studentId: student.id,
        class: from,
        reason: 'moving it may change locked days, so use Change Section',
      })),
    ],
  };
}

export async function makeMoves(
  context: ActorContext,
  moves: Move[],
  at: Date,
  why?: string,
): Promise<string[]> {
  if (moves.length === 0) return [];
  const classIds = moves.flatMap(({ from, to }) => [from.id, to.id]);
  await execute(
    context.em,
    sql`select from class where id = any(${[...new Set(classIds)]}) order by id for no key update`,
  );
  const [{ unchanged } = { unchanged: 0 }] = await execute<{ unchanged: number }>(
    context.em,
    sql`select count(*)::int as unchanged from enrollment where id = any(${moves.map(({ enrollmentId }) => enrollmentId)}) and status = 'approved'`,
  );
  if (unchanged < moves.length)
    throw new DomainError('CONFLICT', 'Someone else changed this at the same moment. Please try again.');
  const ids = await moveStudents(context, moves, at, why);
  await forgetRejections(context, ids);
  return ids;
}

/** One action: a new placement from a day, and a move for each subject that the new section also has. */
export const changeSection = commandInSteps({
  needs: can.placeStudents,
  input: placementInput.extend({ ...datedInput.shape, id: id(), preview: optional(flag('Preview')) }),
  async run(outer, { id: studentId, from: day, reason: why, preview, ...given }) {
    const work = async (context: ActorContext) => {
      const student = await lockConfirmedMember(context, studentId);
      if (student.role !== 'student') throw new DomainError('CONFLICT', 'Only a student has a section.');
      if (student.deactivatedAt)
        throw new DomainError('CONFLICT', `${student.name} has left. Reactivate the account first.`);
      const at = momentOf(context, day);
      const { spell, storeDepartments } = await loadSpellings(context, collegeOf(context));
      const [from, to] = [placementOf(student), spell(placementOf(given))];
      const { moves, unmoved } = await planSectionMoves(context, [{ student, from, to }], notEndedBy(at));
      const before = lookUp(context, await tallyEach(context, sql`e.student_id = ${studentId}`));
      // A preview shows the figures, and leaves it to the change itself to ask for a reason.
      const ids = await makeMoves(context, moves, at, preview ? 'Preview' : why);
      const after = new Map(
        (await tallyEach(context, sql`e.id = any(${ids})`)).map(({ classId, figures }) => [classId, figures]),
      );
      const made = moves.map((move) => ({
        ...move,
        before: before(move.enrollmentId),
        after: after.get(move.to.id),
      }));

      if (!preview && placementKey(from) !== placementKey(to)) {
        await changePlacements(context, [{ id: studentId, to }], localDay(at, zoneOf(context.actor)));
        Object.assign(student, to);
        await storeDepartments();
        audit(context, 'user.updated', {
          person: student,
          oldValue: placementLabel(from),
          newValue: `${placementLabel(to) || 'No section'}, from ${formatDate(at, zoneOf(context.actor))}`,
          reason: why,
        });
      }
      return { student, moves: made, unmoved };
    };
    return (preview ? rehearse : inTransaction)(outer, work);
  },
});
