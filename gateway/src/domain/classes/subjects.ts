import { DEFAULT_CREDITS, id, idInput, searchInput, subjectInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { Subject } from '../../db/entities/subject';
import { violates } from '../../db/failures';
import { containing } from '../../db/sql';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { counted, DomainError, notFound } from '../core/domain-error';
import { chosen, onlyOf } from '../core/only';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';

export async function findSubject(
  context: ActorContext,
  subjectId: string,
  field?: string,
): Promise<Subject> {
  const subject = await context.em.findOne(Subject, { id: subjectId, college: collegeOf(context) });
  if (!subject) throw notFound('Subject', field);
  return subject;
}

function describe({ name, code, credits, description }: Subject): string {
  return [`${name} (${code})`, counted(credits, 'credit'), description].filter(Boolean).join(', ');
}

async function save({ em }: ActorContext, subject: Subject): Promise<Subject> {
  try {
    await em.flush();
  } catch (error) {
    if (!violates(error, 'subject_code_unique')) throw error;
    throw new DomainError('ALREADY_EXISTS', `Another subject already has the code ${subject.code}.`, {
      field: 'code',
    });
  }
  return subject;
}

export const listSubjects = query({
  roles: ['college_admin'],
  input: searchInput,
  run(context, { search, ...page }) {
    const like = search && { $ilike: containing(search) };
    const where = { college: collegeOf(context), ...(like && { $or: [{ name: like }, { code: like }] }) };
    return findPage(context.em, Subject, { where, orderBy: { code: 'asc' } }, page);
  },
});

export const createSubject = command({
  roles: ['college_admin'],
  input: subjectInput,
  run(context, { credits = DEFAULT_CREDITS, ...fields }) {
    const createdAt = context.clock.now();
    const subject = context.em.create(Subject, {
      ...fields,
      credits,
      college: collegeOf(context),
      createdAt,
    });
    audit(context, 'subject.created', { newValue: describe(subject) });
    return save(context, subject);
  },
});

export const updateSubject = command({
  roles: ['college_admin'],
  input: subjectInput.extend({ id: id(), only: onlyOf(subjectInput) }),
  async run(context, { id: subjectId, only, name, code, description = null, credits }) {
    const subject = await findSubject(context, subjectId);
    const oldValue = describe(subject);
    context.em.assign(
      subject,
      chosen({ name, code, description, credits: credits ?? subject.credits }, only),
    );
    if (describe(subject) !== oldValue)
      audit(context, 'subject.updated', { oldValue, newValue: describe(subject) });
    for (const linked of await context.em.find(
      Class,
      { subject, archivedAt: null },
      { flushMode: 'commit' },
    )) {
      context.em.assign(linked, { subjectName: subject.name, subjectCode: subject.code });
      context.events.publish(topics.class(linked.id));
    }
    return save(context, subject);
  },
});

export const deleteSubject = command({
  roles: ['college_admin'],
  input: idInput,
  async run(context, input) {
    const subject = await findSubject(context, input.id);
    const classes = await context.em.count(Class, { subject });
    if (classes > 0) {
      const held = counted(classes, 'class', 'classes');
      throw new DomainError(
        'IN_USE',
        `${subject.name} has ${held}. Delete the classes first, in Manage Classes, archived ones included.`,
      );
    }
    audit(context, 'subject.deleted', { oldValue: `${subject.name} (${subject.code})` });
    context.em.remove(subject);
    return subject;
  },
});
