import {
  autoApproveInput,
  classAssignmentInput,
  classInput,
  id,
  overridableInput,
  type Placement,
  placementOf,
} from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { findClass, lockClassForUpdate } from '../access/classes';
import { refuseIfOnlyOfficeCreates } from '../access/viewer';
import { termForNewClass } from '../college/terms';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { notFound } from '../core/domain-error';
import { chosen, differs, onlyOf } from '../core/only';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { changeFigures, wholeClasses } from '../ledger/gate';
import { holdTerms } from '../ledger/lock';
import { isRegroupedBy } from '../ledger/rules';
import { rememberLabel } from './former-labels';
import { newJoinCode } from './join-code';
import { findSubject } from './subjects';

type NewClass = Pick<
  Class,
  'professor' | 'term' | 'subject' | 'subjectName' | 'subjectCode' | 'collegeLabel' | 'autoApprove'
> &
  Placement &
  Partial<Pick<Class, 'joiningOpen' | 'copiedFromId' | 'practical'>>;

export function insertClass(context: ActorContext, fields: NewClass): Class {
  const { em, clock, events } = context;
  const made = em.create(Class, {
    ...fields,
    practical: Boolean(fields.practical || fields.group),
    college: fields.professor.college,
    joinCode: newJoinCode(),
    createdAt: clock.now(),
  });
  audit(context, 'class.created', { class: made, person: made.professor });
  events.publish(topics.person(made.professor.id));
  return made;
}

/** What a class that is made from this one starts with. */
export function likenessOf(model: Class): NewClass {
  const { professor, term, subject, subjectName, subjectCode, collegeLabel, autoApprove } = model;
  return {
    professor,
    term,
    subject,
    subjectName,
    subjectCode,
    collegeLabel,
    autoApprove,
    practical: model.practical,
    ...placementOf(model),
  };
}

function describe({ subjectName, subjectCode, collegeLabel, autoApprove }: Class): string {
  return `${subjectName}, ${subjectCode}, ${collegeLabel}, ${autoApprove ? 'auto' : 'manual'} approve`;
}

function edit(context: ActorContext, edited: Class, changes: Partial<Class>): Class {
  if (!differs(edited, changes)) return edited;
  const oldValue = describe(edited);
  if (changes.subjectCode && changes.subjectCode !== edited.subjectCode) rememberLabel(edited);
  Object.assign(edited, changes);
  audit(context, 'class.updated', { class: edited, oldValue, newValue: describe(edited) });
  return edited;
}

export const createClass = command({
  needs: can.createClass,
  input: classInput,
  async run(context, { collegeName, autoApprove = false, ...names }) {
    await refuseIfOnlyOfficeCreates(context);
    const professor = await context.em.findOneOrFail(User, context.actor.id);
    return insertClass(context, {
      ...names,
      professor,
      term: professor.college && (await termForNewClass(context, professor.college)),
      subject: null,
      collegeLabel: collegeName,
      autoApprove,
    });
  },
});

export const updateClass = command({
  needs: can.editClass,
  input: classInput.extend({ id: id(), only: onlyOf(classInput) }),
  async run(context, { id: classId, only, ...given }) {
    const edited = await lockClassForUpdate(context, classId);
    const {
      subjectName = edited.subjectName,
      subjectCode = edited.subjectCode,
      collegeName = edited.collegeLabel,
      autoApprove = edited.autoApprove,
    } = chosen(given, only);
    const renamed = subjectName !== edited.subjectName || subjectCode !== edited.subjectCode;
    if (renamed) edited.subject = null;
    const reaches = wholeClasses(isRegroupedBy(subjectCode, edited) ? [edited] : []);
    return changeFigures(
      context,
      { what: 'Subject code', reaches, action: null, topics: [topics.class(classId)] },
      () => edit(context, edited, { subjectName, subjectCode, collegeLabel: collegeName, autoApprove }),
    );
  },
});

/** An admin's way to make a class: one of the college's subjects, given to one of its professors. */
export const assignClass = command({
  needs: can.allotClasses,
  input: classAssignmentInput,
  async run(context, { subjectId, professorId, termId, autoApprove = false }) {
    const subject = await findSubject(context, subjectId, 'subjectId');
    const where = {
      id: professorId,
      role: 'professor',
      college: collegeOf(context),
      deactivatedAt: null,
    } as const;
    const professor = await context.em.findOne(User, where);
    if (!professor?.college) throw notFound('Professor', 'professorId');
    return insertClass(context, {
      professor,
      term: await termForNewClass(context, professor.college, termId),
      subject,
      subjectName: subject.name,
      subjectCode: subject.code,
      collegeLabel: professor.college.name,
      autoApprove,
    });
  },
});

export const setAutoApprove = command({
  needs: can.allotClasses,
  input: autoApproveInput.extend({ id: id() }),
  async run(context, { id: classId, autoApprove }) {
    const edited = await lockClassForUpdate(context, classId);
    context.events.publish(topics.roster(classId));
    return edit(context, edited, { autoApprove });
  },
});

export const deleteClass = command({
  needs: can.deleteRecords,
  input: overridableInput,
  async run(context, input) {
    const doomed = await findClass(context, input.id);
    await holdTerms(context, doomed.term ? [doomed.term.id] : []);
    await changeFigures(
      context,
      {
        what: 'Class deleted',
        reaches: wholeClasses([doomed]),
        action: 'class.deleted',
        class: doomed,
        person: doomed.professor,
        reason: input.reason,
        topics: [topics.class(doomed.id)],
      },
      async () => {
        const { em } = context;
        // A scan takes its session and then its enrolment. The cascade alone would take them the other way round.
        await execute(em, sql`select from class where id = ${doomed.id} for update`);
        await execute(
          em,
          sql`select from attendance_session where class_id = ${doomed.id} order by id for update`,
        );
        em.remove(doomed);
      },
    );
    return doomed;
  },
});
