import { firstCountedDayInput, idInput, startOfIndiaDay } from '@haazir/schema';
import { passLock } from '../ledger/lock';
import { takeUpClass } from '../access/classes';
import { rulesOf } from '../college/policy';
import { audit } from '../core/audit';
import { command } from '../core/use-case';
import { takeUpEnrollment } from './decide';

/** One student's own first day, in place of the college's rule. With no day, the rule applies again. */
export const setFirstCountedDay = command({
  roles: ['college_admin'],
  input: firstCountedDayInput.extend(idInput.shape),
  async run(context, { id, firstCountedDay = null, reason }) {
    const enrollment = await takeUpEnrollment(context, id, takeUpClass);
    const { class: taught, student, firstCountedDay: oldValue, createdAt } = enrollment;
    if (firstCountedDay === oldValue) return enrollment;

    const byRule = rulesOf(taught).countStart === 'class' ? 0 : +createdAt;
    const reach = new Date(
      Math.min(...[oldValue, firstCountedDay].map((day) => (day ? +startOfIndiaDay(day) : byRule))),
    );
    const about = { class: taught, person: student, reason };
    await passLock(context, taught.college?.id, reach, { ...about, what: 'First counted day' });
    audit(context, 'student.counted_from', {
      ...about,
      oldValue,
      newValue: firstCountedDay ?? "The college's rule",
    });
    return Object.assign(enrollment, { firstCountedDay });
  },
});
