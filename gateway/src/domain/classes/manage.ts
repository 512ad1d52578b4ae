import {
  autoApproveInput,
  classAssignmentInput,
  classInput,
  id,
  overridableInput,
  type Placement,
} from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { sql } from '../../db/sql';
import { passEnrollmentsLock } from '../ledger/lock';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { notFound } from '../core/domain-error';
import { chosen, onlyOf } from '../core/only';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { findSubject } from './subjects';
import { findOwnClass, takeUpLedClass } from '../access/classes';
import { newJoinCode } from './join-code';

type NewClass = Pick<
  Class,
  'professor' | 'subject' | 'subjectName' | 'subjectCode' | 'collegeLabel' | 'autoApprove'
> &
  Placement &
  Partial<Pick<Class, 'joiningOpen'>>;

export function insertClass(context: ActorContext, fields: NewClass): Class {
  const { em, clock, events } = context;
  const made = em.create(Class, {
    ...fields,
    college: fields.professor.college,
    joinCode: newJoinCode(),
    createdAt: clock.now(),
  });
  audit(context, 'class.created', { class: made, person: made.professor });
  events.publish(topics.person(made.professor.id));
  return made;
}

function describe({ subjectName, subjectCode, collegeLabel, autoApprove }: Class): string {
  return `${subjectName}, ${subjectCode}, ${collegeLabel}, ${autoApprove ? 'auto' : 'manual'} approve`;
}

function edit(context: ActorContext, edited: Class, changes: Partial<Class>): Class {
  const oldValue = describe(edited);
  Object.assign(edited, changes);
  if (describe(edited) !== oldValue)
    audit(context, 'class.updated', { class: edited, oldValue, newValue: describe(edited) });
  return edited;
}

export const createClass = command({
  roles: ['professor'],
  input: classInput,
  async run(context, { collegeName, autoApprove = false, ...names }) {
    const professor = await context.em.findOneOrFail(User, context.actor.id);
    return insertClass(context, {
      ...names,
      professor,
      subject: null,
      collegeLabel: collegeName,
      autoApprove,
    });
  },
});

export const updateClass = command({
  roles: ['professor'],
  input: classInput.extend({ id: id(), only: onlyOf(classInput) }),
  async run(context, { id: classId, only, ...given }) {
    const edited = await takeUpLedClass(context, classId);
    const {
      subjectName = edited.subjectName,
      subjectCode = edited.subjectCode,
      collegeName = edited.collegeLabel,
      autoApprove = edited.autoApprove,
    } = chosen(given, only);
    const renamed = subjectName !== edited.subjectName || subjectCode !== edited.subjectCode;
    if (renamed) edited.subject = null;
    context.events.publish(topics.class(classId));
    return edit(context, edited, {
      subjectName,
      subjectCode,
      collegeLabel: collegeName,
      autoApprove,
    });
  },
});

/** An admin's way to make a class: one of the college's subjects, given to one of its professors. */
export const assignClass = command({
  roles: ['college_admin'],
  input: classAssignmentInput,
  async run(context, { subjectId, professorId, autoApprove = false }) {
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
      subject,
      subjectName: subject.name,
      subjectCode: subject.code,
      collegeLabel: professor.college.name,
      autoApprove,
    });
  },
});

export const setAutoApprove = command({
  roles: ['college_admin'],
  input: autoApproveInput.extend({ id: id() }),
  async run(context, { id: classId, autoApprove }) {
    const edited = await takeUpLedClass(context, classId);
    context.events.publish(topics.roster(classId));
    return edit(context, edited, { autoApprove });
  },
});

export const deleteClass = command({
  roles: ['college_admin'],
  input: overridableInput,
  async run(context, input) {
    const doomed = await findOwnClass(context, input.id);
    const about = { class: doomed, person: doomed.professor, reason: input.reason };
    await passEnrollmentsLock(context, sql`e.class_id = ${doomed.id}`, { ...about, what: 'Class deleted' });
    audit(context, 'class.deleted', about);
    context.em.remove(doomed);
    context.events.publish(topics.class(doomed.id));
    return doomed;
  },
});
