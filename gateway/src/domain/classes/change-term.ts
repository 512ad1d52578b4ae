import { className, id, MAX_MARKS, reason } from '@haazir/schema';
import { z } from 'zod';
import { Class } from '../../db/entities/class';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope } from '../access/classes';
import { findTerm } from '../college/terms';
import { audit } from '../core/audit';
import type { Context } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { changeFigures, type FigureChange, wholeClasses } from '../ledger/gate';
import { holdTerms } from '../ledger/lock';

/** One term's rules count a student's figures, so classes that somebody was moved between stay together. */
async function refuseParting({ em }: Context, classes: Class[]): Promise<void> {
  const ids = classes.map(({ id }) => id);
  const [parted] = await execute<{ id: string }>(
    em,
    sql`select case when e.class_id = any(${ids}) then target.class_id else e.class_id end as id
        from enrollment e join enrollment target on target.id = e.moved_to_id
        where (e.class_id = any(${ids})) <> (target.class_id = any(${ids})) limit 1`,
  );
  if (!parted) return;
  const left = await em.findOneOrFail(Class, parted.id);
  throw new DomainError(
    'CONFLICT',
    `Students were moved between these classes and ${className(left)}, so it must change term with them.`,
  );
}

/** From then on they follow that term's rules and lock. Both terms must be open. */
export const setClassesTerm = command({
  needs: can.manageTerms,
  input: z.object({ ids: z.array(id()).max(MAX_MARKS), termId: id('Choose a term'), reason }),
  async run(context, { ids, termId, reason: why }) {
    await execute(
      context.em,
      sql`select from class where id = any(${ids}) and id in (${classIdsInScope(context)}) order by id for no key update`,
    );
    const term = await findTerm(context, termId, 'termId');
    const found = await context.em.find(Class, {
      $and: [{ id: ids }, { id: among(classIdsInScope(context)) }],
    });
    if (found.length < new Set(ids).size) throw notFound('Class', 'ids');
    const classes = found.filter((taught) => taught.term !== term);
    await holdTerms(context, [termId, ...classes.flatMap((taught) => taught.term?.id ?? [])]);
    await refuseParting(context, classes);
    const change: FigureChange = {
      what: `Classes moved to ${term.name}`,
      reaches: wholeClasses(classes),
      action: null,
      reason: why,
      topics: classes.map((taught) => topics.class(taught.id)),
    };
    await changeFigures(context, change, () => {
      for (const taught of classes) {
        audit(context, 'class.moved', {
          class: taught,
          oldValue: taught.term?.name,
          newValue: term.name,
          reason: why,
        });
        taught.term = term;
      }
    });
    return found;
  },
});
