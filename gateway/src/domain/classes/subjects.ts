import { DEFAULT_CREDITS, id, idInput, reason, searchInput, subjectInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { Subject } from '../../db/entities/subject';
import { violates } from '../../db/failures';
import { containing, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { subjectsInScope } from '../access/records';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { counted, DomainError, notFound } from '../core/domain-error';
import { chosen, differs, onlyOf } from '../core/only';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { changeFigures, type FigureChange, wholeClasses } from '../ledger/gate';
import { isRegroupedBy } from '../ledger/rules';
import { rememberLabel } from './former-labels';

export async function findSubject(
  context: ActorContext,
  subjectId: string,
  field?: string,
): Promise<Subject> {
  const subject = await context.em.findOne(Subject, { id: subjectId, ...subjectsInScope(context) });
  if (!subject) throw notFound('Subject', field);
  return subject;
}

function describe({
  name,
  code,
  credits,
  description,
}: Pick<Subject, 'name' | 'code' | 'credits' | 'description'>): string {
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
  needs: can.viewCollege,
  input: searchInput,
  run(context, { search, ...page }) {
    const like = search && { $ilike: containing(search) };
    const where = { ...subjectsInScope(context), ...(like && { $or: [{ name: like }, { code: like }] }) };
    return findPage(context.em, Subject, { where, orderBy: { code: 'asc' } }, page);
  },
});

export const createSubject = command({
  needs: can.allotClasses,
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
  needs: can.allotClasses,
  input: subjectInput.extend({ id: id(), only: onlyOf(subjectInput), reason }),
  async run(context, { id: subjectId, only, name, code, description = null, credits, reason: why }) {
    const subject = await findSubject(context, subjectId);
    const changes = chosen({ name, code, description, credits: credits ?? subject.credits }, only);
    const edited = {
      name: subject.name,
      code: subject.code,
      description: subject.description,
      credits: subject.credits,
      ...changes,
    };
    await execute(
      context.em,
      sql`select from class where subject_id = ${subjectId} order by id for no key update`,
    );
    const linked = await context.em.find(Class, { subject, archivedAt: null });
    const change: FigureChange = {
      what: `Subject code ${subject.code}`,
      reaches: wholeClasses(linked.filter((taught) => isRegroupedBy(edited.code, taught))),
      action: differs(subject, changes) ? 'subject.updated' : null,
      oldValue: describe(subject),
      newValue: describe(edited),
      reason: why,
      topics: linked.map((taught) => topics.class(taught.id)),
    };
    return changeFigures(context, change, () => {
      for (const taught of linked) {
        if (taught.subjectCode !== edited.code) rememberLabel(taught);
        Object.assign(taught, { subjectName: edited.name, subjectCode: edited.code });
      }
      return save(context, Object.assign(subject, edited));
    });
  },
});

export const deleteSubject = command({
  needs: can.deleteRecords,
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
