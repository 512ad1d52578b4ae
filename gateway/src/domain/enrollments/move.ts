import { className, datedInput, id } from '@haazir/schema';
import { Enrollment } from '../../db/entities/enrollment';
import { can } from '../access/capabilities';
import { findClass, lockClassForUpdate } from '../access/classes';
import { DomainError } from '../core/domain-error';
import { command } from '../core/use-case';
import { moveStudents } from '../ledger/moves';
import { momentOf } from '../ledger/spans';
import { lockEnrollmentForUpdate } from './decide';
import { forgetRejections } from './rejected';

/** Moves a student to another class of the same subject and term, from a day or from now. */
export const moveStudent = command({
  needs: can.placeStudents,
  input: datedInput.extend({ id: id(), classId: id('Choose a class') }),
  async run(context, input) {
    await lockClassForUpdate(context, input.classId);
    const {
      id: enrollmentId,
      student,
      status,
      class: from,
    } = await lockEnrollmentForUpdate(context, input.id);
    const to = await findClass(context, input.classId);
    const conflict = (message: string) => new DomainError('CONFLICT', message, { field: 'classId' });
    if (status !== 'approved') throw conflict(`${student.name} is not in ${className(from)}.`);
    if (to === from) throw conflict(`${student.name} is already in ${className(to)}.`);
    if (to.subjectCode.toLowerCase() !== from.subjectCode.toLowerCase())
      throw conflict(`Choose another class of ${from.subjectCode}.`);
    if (to.term !== from.term) throw conflict(`Choose a class of the same term, ${from.term?.name}.`);

    const at = momentOf(context, input.from);
    await forgetRejections(
      context,
      await moveStudents(context, [{ enrollmentId, student, from, to }], at, input.reason),
    );
    return context.em.findOneOrFail(Enrollment, { class: to, student }, { refresh: true });
  },
});
