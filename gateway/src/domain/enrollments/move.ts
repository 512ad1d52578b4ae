import { className, id, idInput, reason } from '@haazir/schema';
import { Enrollment } from '../../db/entities/enrollment';
import { sql } from '../../db/sql';
import { passEnrollmentsLock } from '../ledger/lock';
import { tally } from '../ledger/tally';
import { findOwnClass, takeUpClass } from '../access/classes';
import { audit } from '../core/audit';
import { DomainError } from '../core/domain-error';
import { command } from '../core/use-case';
import { enrollAll } from './add';
import { setRemoved, takeUpEnrollment } from './decide';

/** Moves a student to another class of the same subject, where their figures so far are brought forward. */
export const moveStudent = command({
  roles: ['college_admin'],
  input: idInput.extend({ classId: id('Choose a class'), reason }),
  async run(context, input) {
    const { em, clock } = context;
    await takeUpClass(context, input.classId);
    const old = await takeUpEnrollment(context, input.id, takeUpClass);
    const target = await findOwnClass(context, input.classId);
    const { student } = old;
    const conflict = (message: string) => new DomainError('CONFLICT', message, { field: 'classId' });
    if (old.status !== 'approved') throw conflict(`${student.name} is not in ${className(old.class)}.`);
    if (target.subjectCode.toLowerCase() !== old.class.subjectCode.toLowerCase())
      throw conflict(`Choose another class of ${old.class.subjectCode}.`);
    if (await em.count(Enrollment, { class: target, student, status: 'approved' }))
      throw conflict(`${student.name} is already in ${className(target)}.`);

    const which = sql`e.id = ${old.id}`;
    const about = { class: old.class, person: student, reason: input.reason };
    await passEnrollmentsLock(context, which, { ...about, what: 'Student moved' });
    const movedAt = clock.now();
    const { attendedSessions, totalSessions } = (await tally(context, which))(old.id);
    audit(context, 'student.moved', {
      ...about,
      oldValue: `${attendedSessions}/${totalSessions}`,
      newValue: className(target),
    });

    // What has been carried away must not count a second time, should the student be added to the old class again.
    Object.assign(old, { movedAt, broughtUntil: movedAt, broughtTotal: 0, broughtAttended: 0 });
    await setRemoved(context, old);
    await enrollAll(context, [{ classId: target.id, studentId: student.id }]);
    const moved = await em.findOneOrFail(Enrollment, { class: target, student }, { refresh: true });
    return Object.assign(moved, {
      firstCountedDay: null,
      movedAt,
      broughtUntil: movedAt,
      broughtTotal: totalSessions,
      broughtAttended: attendedSessions,
    });
  },
});
