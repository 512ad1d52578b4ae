import { idsInput } from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { isEnrollmentInScope } from '../access/classes';
import { studentsOn } from '../college/listed-students';
import { query } from '../core/use-case';
import { Figures } from '../ledger/figures';
import { tallyEach } from '../ledger/tally';
import { ListedStudent } from './class-report';

/** A class's present students, by the names that they have now. */
type Roll = { student: ListedStudent; figures: Figures }[];

/** For each of these classes, in roll order. */
export const readRolls = query({
  needs: can.viewAttendance,
  heavy: true,
  input: idsInput,
  async run(context, { ids }) {
    const which = sql`e.class_id = any(${ids}) and e.status = 'approved' and ${isEnrollmentInScope(context)}`;
    const [students, tallied] = await Promise.all([
      execute<ListedStudent>(
        context.em,
        sql`select id, name, email, roll_number as "rollNumber", college_name as "collegeName" from ${studentsOn(null)} u
            where id = any(array(select student_id from enrollment e where ${which})) order by roll_key, name, email`,
      ),
      tallyEach(context, which),
    ]);
    const order = new Map(students.map(({ id }, index) => [id, index]));
    const rolls = new Map(ids.map((id): [string, Roll] => [id, []]));
    const placed = tallied.map((each) => ({ each, index: order.get(each.studentId) ?? -1 }));
    for (const { each, index } of placed.sort((one, other) => one.index - other.index)) {
      const student = students[index];
      if (student) rolls.get(each.classId)?.push({ student, figures: each.figures });
    }
    return rolls;
  },
});
