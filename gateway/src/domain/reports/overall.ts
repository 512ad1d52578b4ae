import { DAY, indiaDay, noInput } from '@haazir/schema';
import { College } from '../../db/entities/college';
import { Enrollment } from '../../db/entities/enrollment';
import { sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { collegeOf } from '../core/context';
import { query } from '../core/use-case';
import { sumFigures } from '../ledger/figures';
import { countsOverall } from '../ledger/rules';
import { tally, tallyWeeks } from '../ledger/tally';

/** The acting student's current classes added up, for each college that holds some, and the classes that are left out. */
export const readOwnOverall = query({
  needs: can.attend,
  input: noInput,
  async run(context) {
    const { em, actor, clock } = context;
    const enrollments = await em.find(Enrollment, {
      student: actor.id,
      status: 'approved',
      class: { archivedAt: null },
    });
    const figuresFor = await tally(context, sql`e.student_id = ${actor.id}`);
    const counted = enrollments.filter((enrollment) => countsOverall(enrollment.class));
    const colleges = [...new Set(counted.flatMap((enrollment) => enrollment.class.college ?? []))];
    return {
      colleges: colleges.map((college) => ({
        college,
        countingRules: college,
        figures: sumFigures(
          counted
            .filter((enrollment) => enrollment.class.college === college)
            .map(({ id }) => figuresFor(id)),
          college,
          clock.now(),
        ),
      })),
      classesLeftOut: enrollments
        .map((enrollment) => enrollment.class)
        .filter((joined) => !countsOverall(joined)),
    };
  },
});

const TREND_WEEKS = 12;

/** The attendance of the college's current classes, week by week. */
export const readCollegeTrend = query({
  needs: can.viewCollege,
  input: noInput,
  async run(context) {
    const college = await context.em.findOneOrFail(College, collegeOf(context));
    const now = context.clock.now();
    const daysSinceMonday = (new Date(indiaDay(now)).getUTCDay() + 6) % 7;
    const which = sql`e.class_id in (select c.id from class c join user_account p on p.id = c.professor_id
      where c.college_id = ${college.id} and c.archived_at is null and p.confirmed)`;
    return tallyWeeks(
      context,
      which,
      indiaDay(+now - (daysSinceMonday + 7 * (TREND_WEEKS - 1)) * DAY),
      college,
    );
  },
});
