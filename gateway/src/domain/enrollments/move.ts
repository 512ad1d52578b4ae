import { className, id, idInput, reason } from '@haazir/schema';
import { Enrollment } from '../../db/entities/enrollment';
import { sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { findClass, lockClassForUpdate } from '../access/classes';
import { DomainError } from '../core/domain-error';
import { command } from '../core/use-case';
import { changeFigures, type FigureChange, toEnrollment } from '../ledger/gate';
import { tally } from '../ledger/tally';
import { enrollAll } from './add';
import { lockEnrollmentForUpdate, setRemoved } from './decide';

/** Moves a student to another class of the same subject, where their figures so far are brought forward. */
export const moveStudent = command({
  needs: can.placeStudents,
  input: idInput.extend({ classId: id('Choose a class'), reason }),
  async run(context, input) {
    const { em, clock } = context;
    await lockClassForUpdate(context, input.classId);
    const old = await lockEnrollmentForUpdate(context, input.id);
    const target = await findClass(context, input.classId);
    const { student } = old;
    const conflict = (message: string) => new DomainError('CONFLICT', message, { field: 'classId' });
    if (old.status !== 'approved') throw conflict(`${student.name} is not in ${className(old.class)}.`);
    if (target.subjectCode.toLowerCase() !== old.class.subjectCode.toLowerCase())
      throw conflict(`Choose another class of ${old.class.subjectCode}.`);
    if (await em.count(Enrollment, { class: target, student, status: 'approved' }))
      throw conflict(`${student.name} is already in ${className(target)}.`);

    const movedAt = clock.now();
    const { attendedSessions, totalSessions } = (await tally(context, sql`e.id = ${old.id}`))(old.id);
    const change: FigureChange = {
      ...toEnrollment(old),
      what: 'Student moved',
      action: 'student.moved',
      oldValue: `${attendedSessions}/${totalSessions}`,
      newValue: className(target),
      reason: input.reason,
    };
    return changeFigures(context, change, async () => {
      // What has been carried away must not count a second time, should the student be added to the old class again.
      Object.assign(old, { movedAt, broughtUntil: movedAt, broughtTotal: 0, broughtAttended: 0 });
      await setRemoved(context, old);
      await enrollAll(context, [{ classId: target.id, studentId: student.id }], input.reason);
      const moved = await em.findOneOrFail(Enrollment, { class: target, student }, { refresh: true });
      return Object.assign(moved, {
        firstCountedDay: null,
        movedAt,
        broughtUntil: movedAt,
        broughtTotal: totalSessions,
        broughtAttended: attendedSessions,
      });
    });
  },
});
