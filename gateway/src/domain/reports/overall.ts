import { addDays, DEFAULT_RULES, id, localDay, mondayOf, optional, zoneOf } from '@haazir/schema';
import { z } from 'zod';
import { Term } from '../../db/entities/term';
import { sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { currentAmong, findTerm, termsOf } from '../college/terms';
import { collegeOf } from '../core/context';
import { query } from '../core/use-case';
import { countsOverall, isCoveredOverall, isInTermsLists, judgingTerm } from '../ledger/rules';
import { isOnList, tallyWeeks } from '../ledger/tally';
import { asOfRange } from '../ledger/within-dates';
import { tallyOwn } from './own-figures';
import { overallOf } from '../ledger/student-sums';

const termChoiceInput = z.object({ termId: optional(id()) });

/** The acting student's classes added up, for each college that holds some, and the classes that are left out. */
export const readOwnOverall = query({
  needs: can.attend,
  input: termChoiceInput,
  async run(context, { termId }) {
    const { clock } = context;
    const parts = (await tallyOwn(context, termId ? 'all' : 'current')).filter(
      (each) =>
        (termId ? each.term?.id === termId && isInTermsLists(each.joined) : !each.joined.archivedAt) &&
        !each.movedToId &&
        isOnList(each, {}),
    );
    const counted = parts.filter(({ joined }) => countsOverall(joined));
    return {
      colleges: await Promise.all(
        [...new Set(counted.flatMap(({ joined }) => joined.college ?? []))].map(async (college) => {
          const there = counted.filter(({ joined }) => joined.college === college);
          const term = judgingTerm(there.map(({ joined }) => joined));
          const countingRules = term ?? college;
          return {
            college,
            countingRules,
            figures: await overallOf(context, there, countingRules, asOfRange({}, clock.now(), term)),
          };
        }),
      ),
      classesLeftOut: parts.map(({ joined }) => joined).filter((joined) => !countsOverall(joined)),
    };
  },
});

const TREND_WEEKS = 12;

/** The attendance of the college's current classes, or of a term's, week by week. */
export const readCollegeTrend = query({
  needs: can.viewCollege,
  heavy: true,
  input: termChoiceInput,
  async run(context, { termId }) {
    const named = termId ? await findTerm(context, termId, 'termId') : undefined;
    const end = named?.closedAt ?? context.clock.now();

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
      addDays(mondayOf(localDay(end, zoneOf(context.actor))), -7 * (TREND_WEEKS - 1)),
      named ?? currentAmong(terms, end) ?? DEFAULT_RULES,
    );
  },
});
