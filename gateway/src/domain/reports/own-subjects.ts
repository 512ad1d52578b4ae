import { idsInput } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { can } from '../access/capabilities';
import type { ActorContext } from '../core/context';
import { query } from '../core/use-case';
import { countsOverall, isInTermsLists, rulesOf, subjectOf } from '../ledger/rules';
import { sumSubject } from '../ledger/student-sums';
import { isOnList } from '../ledger/tally';
import { condonedIn, isCondoned } from './condoned';
import { tallyOwnAround } from './own-figures';

/** Each enrolment of the acting student's, with all the classes of its subject added up, as the college does. */
async function ownSubjects(context: ActorContext, ids: string[]) {
  const keyOf = (taught: Class) => `${taught.term?.id} ${subjectOf(taught).key}`;
  const counted = (await tallyOwnAround(context, ids)).filter(
    (each) =>
      !each.movedToId && isOnList(each, {}) && isInTermsLists(each.joined) && countsOverall(each.joined),
  );
  return counted.map(({ id, joined, figures: own }) => {
    const parts = counted.filter((other) => keyOf(other.joined) === keyOf(joined));
    return {
      id,
      term: joined.term,
      code: subjectOf(joined).code,
      classIds: parts.map(({ classId }) => classId),
      figures:
        parts.length > 1
          ? sumSubject(
              parts.map(({ figures }) => figures),
              rulesOf(joined),
              own.asOf,
            )
          : own,
    };
  });
}

/** By enrolment, for those whose subject has several classes. */
export const readOwnSubjects = query({
  needs: can.attend,
  input: idsInput,
  run: async (context, { ids }) =>
    new Map(
      (await ownSubjects(context, ids))
        .filter(({ classIds }) => classIds.length > 1)
        .map(({ id, figures }) => [id, figures]),
    ),
});

/** The enrolments whose shortage the college has condoned. Most students are condonable in nothing, and cost no statement. */
export const readOwnCondoned = query({
  needs: can.attend,
  input: idsInput,
  async run(context, { ids }) {
    const short = (await ownSubjects(context, ids)).filter(
      ({ figures }) => figures.standing === 'condonable',
    );
    const condoned = new Set<string>();
    for (const term of new Set(short.flatMap((subject) => subject.term ?? []))) {
      const orders = (await condonedIn(context, [term], [context.actor.id])).get(context.actor.id) ?? [];
      for (const subject of short)
        if (subject.term === term && isCondoned(subject, orders)) condoned.add(subject.id);
    }
    return condoned;
  },
});
