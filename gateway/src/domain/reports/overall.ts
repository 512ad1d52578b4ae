import { DAY, DEFAULT_RULES, id, idsInput, indiaDay, optional } from '@haazir/schema';
import { z } from 'zod';
import { Class } from '../../db/entities/class';
import { Term } from '../../db/entities/term';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { currentAmong, findTerm, termsOf } from '../college/terms';
import { byId } from '../core/by-id';
import { collegeOf } from '../core/context';
import { query } from '../core/use-case';
import { type Figures, sumFigures } from '../ledger/figures';
import { countsOverall, coveredClasses, isCoveredOverall, judgingTerm } from '../ledger/rules';
import { hasFigures } from '../ledger/spans';
import { asOfRange, isOnList, tallyEach, tallyWeeks } from '../ledger/tally';

const termChoiceInput = z.object({ termId: optional(id()) });

/** The acting student's classes added up, for each college that holds some, and the classes that are left out. */
export const readOwnOverall = query({
  needs: can.attend,
  input: termChoiceInput,
  async run(context, { termId }) {
    const { em, actor, clock } = context;
    const own = sql`select class_id from enrollment e where student_id = ${actor.id} and ${hasFigures}`;
    const classes = byId(await em.find(Class, { id: among(own), ...coveredClasses({ termId }) }));
    const which = sql`e.student_id = ${actor.id} and e.class_id = any(${[...classes.keys()]})`;
    const parts = (await tallyEach(context, which)).flatMap((tallied) => {
      const joined = classes.get(tallied.classId);
      return joined && !tallied.movedToId && isOnList(tallied, {})
        ? { joined, figures: tallied.figures }
        : [];
    });
    const counted = parts.filter(({ joined }) => countsOverall(joined));
    return {
      colleges: [...new Set(counted.flatMap(({ joined }) => joined.college ?? []))].map((college) => {
        const there = counted.filter(({ joined }) => joined.college === college);
        const term = judgingTerm(there.map(({ joined }) => joined));
        const countingRules = term ?? college;
        return {
          college,
          countingRules,
          figures: sumFigures(
            there.map(({ figures }) => figures),
            countingRules,
            asOfRange({}, clock.now(), term),
          ),
        };
      }),
      classesLeftOut: parts.map(({ joined }) => joined).filter((joined) => !countsOverall(joined)),
    };
  },
});

/** For each of these enrolments of the acting student's whose subject has several classes, those added up, as the college does. */
export const readOwnSubjects = query({
  needs: can.attend,
  input: idsInput,
  async run(context, { ids }) {
    const subjects = await execute<{ ids: string[] }>(
      context.em,
      sql`select array_agg(e.id::text) as ids from enrollment e join class c on c.id = e.class_id join user_account p on p.id = c.professor_id
          where e.student_id = ${context.actor.id} and e.status = 'approved' and ${isCoveredOverall}
          group by c.term_id, lower(c.subject_code) having count(*) > 1 and bool_or(e.id = any(${ids}))`,
    );
    const figures = new Map<string, Figures>();
    if (subjects.length === 0) return figures;
    const tallied = await tallyEach(context, sql`e.id = any(${subjects.flatMap((subject) => subject.ids)})`);
    for (const subject of subjects) {
      const parts = tallied.filter((part) => subject.ids.includes(part.id));
      for (const { id: enrollmentId, term, figures: own } of parts)
        figures.set(
          enrollmentId,
          sumFigures(
            parts.map((part) => part.figures),
            term ?? DEFAULT_RULES,
            own.asOf,
          ),
        );
    }
    return figures;
  },
});

const TREND_WEEKS = 12;

/** The attendance of the college's current classes, or of a term's, week by week. */
export const readCollegeTrend = query({
  needs: can.viewCollege,
  input: termChoiceInput,
  async run(context, { termId }) {
    const named = termId ? await findTerm(context, termId, 'termId') : undefined;
    const end = named?.closedAt ?? context.clock.now();
    const daysSinceMonday = (new Date(indiaDay(end)).getUTCDay() + 6) % 7;
    const terms = named
      ? [named]
      : (await termsOf(context, collegeOf(context))).filter(({ closedAt }) => !closedAt);
    const whichOf = (
      term: Term,
    ) => sql`e.class_id in (select c.id from class c join user_account p on p.id = c.professor_id
      where c.term_id = ${term.id} and ${isCoveredOverall} and ${named ? sql`true` : sql`c.archived_at is null`})`;
    return tallyWeeks(
      context,
      terms.map((term) => ({ term, which: whichOf(term) })),
      indiaDay(+end - (daysSinceMonday + 7 * (TREND_WEEKS - 1)) * DAY),
      named ?? currentAmong(terms, end) ?? DEFAULT_RULES,
    );
  },
});
