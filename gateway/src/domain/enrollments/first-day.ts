import { firstCountedDayInput, idInput, startOfDay, zoneOf } from '@haazir/schema';
import { Enrollment } from '../../db/entities/enrollment';
import { among, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { command } from '../core/use-case';
import { changeFigures, toEnrollment } from '../ledger/gate';
import { rulesOf } from '../ledger/rules';
import { lockEnrollmentForUpdate } from './decide';

/** One student's own first day, in place of the term's rule. With no day, the rule applies again. */
export const setFirstCountedDay = command({
  needs: can.placeStudents,
  input: firstCountedDayInput.extend(idInput.shape),
  async run(context, { id, firstCountedDay = null, reason }) {
    const enrollment = await lockEnrollmentForUpdate(context, id);
    const { class: taught, firstCountedDay: oldValue } = enrollment;
    if (firstCountedDay === oldValue) return enrollment;
    // It holds for the classes that they were moved from too.
    const parts = [
      enrollment,
      ...(await context.em.find(Enrollment, {
        id: among(sql`select id from enrollment where moved_to_id = ${id}`),
      })),
    ];
    const byRule = rulesOf(taught).countStart === 'class' || enrollment.movedAt ? 0 : +enrollment.createdAt;
    const days = [firstCountedDay, ...parts.map((part) => part.firstCountedDay)];
    const reach = new Date(
      Math.min(...days.map((day) => (day ? +startOfDay(day, zoneOf(taught.term)) : byRule))),
    );
    await changeFigures(
      context,
      {
        ...toEnrollment(enrollment),
        what: 'First counted day',
        reaches: [{ termId: taught.term?.id, from: reach }],
        action: 'student.counted_from',
        oldValue,
        newValue: firstCountedDay ?? "The college's rule",
        reason,
      },
      () => {
        for (const part of parts) part.firstCountedDay = firstCountedDay;
      },
    );
    return enrollment;
  },
});
