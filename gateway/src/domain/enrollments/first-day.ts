import { firstCountedDayInput, idInput, startOfIndiaDay } from '@haazir/schema';
import { can } from '../access/capabilities';
import { command } from '../core/use-case';
import { changeFigures, toEnrollment } from '../ledger/gate';
import { rulesOf } from '../ledger/rules';
import { lockEnrollmentForUpdate } from './decide';

/** One student's own first day, in place of the college's rule. With no day, the rule applies again. */
export const setFirstCountedDay = command({
  needs: can.placeStudents,
  input: firstCountedDayInput.extend(idInput.shape),
  async run(context, { id, firstCountedDay = null, reason }) {
    const enrollment = await lockEnrollmentForUpdate(context, id);
    const { class: taught, firstCountedDay: oldValue, createdAt } = enrollment;
    if (firstCountedDay === oldValue) return enrollment;

    const byRule = rulesOf(taught).countStart === 'class' ? 0 : +createdAt;
    const reach = new Date(
      Math.min(...[oldValue, firstCountedDay].map((day) => (day ? +startOfIndiaDay(day) : byRule))),
    );
    return changeFigures(
      context,
      {
        ...toEnrollment(enrollment),
        what: 'First counted day',
        reaches: [{ collegeId: taught.college?.id, from: reach }],
        action: 'student.counted_from',
        oldValue,
        newValue: firstCountedDay ?? "The college's rule",
        reason,
      },
      () => Object.assign(enrollment, { firstCountedDay }),
    );
  },
});
