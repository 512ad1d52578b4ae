import {
  type CountingRules,
  describeDates,
  formatDate,
  id,
  idInput,
  idsInput,
  localDay,
  pageInput,
  rulesIn,
  termDayProblems,
  termInput,
  zoneOf,
} from '@haazir/schema';
import type { z } from 'zod';
import { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { Term } from '../../db/entities/term';
import { violates } from '../../db/failures';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope } from '../access/classes';
import { termsInScope } from '../access/records';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import { type ActorContext, collegeOf, type Context } from '../core/context';
import { counted, DomainError, notFound, refuseInvalid } from '../core/domain-error';
import { chosen, differs, onlyOf } from '../core/only';
import { slicePage } from '../core/paging';
import { command, query } from '../core/use-case';
import { changeFigures } from '../ledger/gate';
import { holdTerms, termClosed } from '../ledger/lock';
import { latestFirst } from '../ledger/rules';
import { lockCollegeForUpdate } from './for-update';

export async function findTerm(context: ActorContext, termId: string, field?: string): Promise<Term> {
  const term = await context.em.findOne(Term, { $and: [{ id: termId }, termsInScope(context)] });
  if (!term) throw notFound('Term', field);
  return term;
}

/** Latest first, as they are stored now. */
export async function termsOf({ em }: Context, collegeId: string): Promise<Term[]> {
  await em.flush();
  return (await em.find(Term, { collegeId }, { refresh: true })).sort(latestFirst);
}

/** The open term that is running today, or else the latest open one. */
export function currentAmong(terms: Term[], now: Date): Term | undefined {
  const today = localDay(now, zoneOf(terms[0]));
  const open = terms.filter(({ closedAt }) => !closedAt);
  return (
    open.find(({ firstDay, lastDay }) => (firstDay ?? '') <= today && today <= (lastDay ?? today)) ?? open[0]
  );
}

/** Waits for changes that have passed the terms' locks, and makes later ones wait. */
export async function lockTermsForUpdate(context: ActorContext, termIds?: string[]): Promise<Term[]> {
  const { id: collegeId } = await lockCollegeForUpdate(context);
  await execute(
    context.em,
    sql`select from term where college_id = ${collegeId} and ${termIds ? sql`id = any(${termIds})` : sql`closed_at is null`} order by id for no key update`,
  );
  return (await termsOf(context, collegeId)).filter((term) => termIds?.includes(term.id) ?? !term.closedAt);
}

export async function lockTermForUpdate(
  context: ActorContext,
  termId: string,
  field?: string,
): Promise<Term> {
  const [term] = await lockTermsForUpdate(context, [termId]);
  if (!term) throw notFound('Term', field);
  return term;
}

/** Takes the turn of every class in a term first, as every other change takes classes before their term. */
export async function lockWholeTermForUpdate(
  context: ActorContext,
  termId: string,
  field?: string,
): Promise<Term> {
  await execute(
    context.em,
    sql`select from class where term_id = ${termId} and college_id = ${collegeOf(context)} order by id for no key update`,
  );
  return lockTermForUpdate(context, termId, field);
}

/** Where a new class goes: the term that is named, or the current one. A college that has none open gets one. */
export async function termForNewClass(context: Context, college: College, termId?: string): Promise<Term> {
  const { em, clock } = context;
  const terms = await termsOf(context, college.id);
  const term = termId ? terms.find(({ id }) => id === termId) : currentAmong(terms, clock.now());
  if (term) {
    await holdTerms(context, [term.id]);
    return term;
  }
  if (termId) throw notFound('Term', 'termId');
  // Of two first classes made at one moment, both choose this name, and the second finds the term there.
  const plain = `Term from ${formatDate(clock.now(), college.timeZone).replace(/^\d+ /, '')}`;
  const taken = new Set(terms.map(({ name }) => name.toLowerCase()));
  let name = plain;
  for (let nth = 2; taken.has(name.toLowerCase()); nth++) name = `${plain} (${nth})`;
  const rules = sql`required_percentage, condonable_percentage, count_start, weigh_by_periods, duty_leave, medical_leave, personal_leave, locked_through, time_zone,
    overall_percentage, overall_condonable_percentage, practicals_apart, duty_leave_cap, rounds_before_comparing, counts_half_days, afternoon_starts,
    lates_per_absence, condonation_cap, mark_slabs`;
  await execute(
    em,
    sql`insert into term (id, created_at, college_id, name, ${rules})
        select gen_random_uuid(), ${clock.now()}, id, ${name}, ${rules} from college where id = ${college.id} on conflict do nothing`,
  );
  return termForNewClass(context, college);
}

/** For when a term stops being open, since it may have been the last. */
export async function keepRulesForNextTerm(
  context: Context,
  { collegeId, lockedThrough }: Term,
): Promise<void> {
  const [latest] = await termsOf(context, collegeId);
  const college = await context.em.findOneOrFail(College, collegeId);
  Object.assign(college, latest && rulesIn(latest), { lockedThrough });
}

export function describeTerm({ name, firstDay, lastDay }: Term): string {
  return firstDay || lastDay
    ? `${name}, ${describeDates({ from: firstDay ?? undefined, to: lastDay ?? undefined })}`
    : name;
}

async function saveTerm({ em }: Context, term: Term): Promise<Term> {
  refuseInvalid(termDayProblems(term));
  try {
    await em.flush();
  } catch (error) {
    if (!violates(error, 'term_name_unique')) throw error;
    throw new DomainError('ALREADY_EXISTS', `Another term already has the name ${term.name}.`, {
      field: 'name',
    });
  }
  return term;
}

export function insertTerm(
  context: ActorContext,
  fields: z.output<typeof termInput>,
  rules: CountingRules,
): Promise<Term> {
  const term = context.em.create(Term, {
    ...fields,
    ...rulesIn(rules),
    collegeId: collegeOf(context),
    timeZone: context.actor.timeZone,
    createdAt: context.clock.now(),
  });
  audit(context, 'term.created', { newValue: describeTerm(term) });
  return saveTerm(context, term);
}

export const listTerms = query({
  needs: can.viewClass,
  input: pageInput,
  run: async (context, page) =>
    slicePage((await context.em.find(Term, termsInScope(context))).sort(latestFirst), page),
});

export const countTermClasses = query({
  needs: can.viewClass,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<{ id: string; count: number }>(
        context.em,
        sql`select term_id as id, count(*)::int from class where term_id = any(${ids}) and id in (${classIdsInScope(context)}) group by 1`,
      ),
    ),
});

/** It starts with the latest term's rules, and with nothing locked. */
export const createTerm = command({
  needs: can.manageTerms,
  input: termInput,
  async run(context, fields) {
    const college = await lockCollegeForUpdate(context);
    const terms = await termsOf(context, college.id);
    return insertTerm(context, fields, (terms.some(({ closedAt }) => !closedAt) && terms[0]) || college);
  },
});

/** A closed term can still be renamed. */
export const updateTerm = command({
  needs: can.manageTerms,
  input: termInput.extend({ id: id(), only: onlyOf(termInput) }),
  async run(context, { id: termId, only, name, firstDay = null, lastDay = null }) {
    const term = await lockTermForUpdate(context, termId);
    const changes = chosen({ name, firstDay, lastDay }, only);
    if (!differs(term, changes)) return term;
    if (term.closedAt && differs(term, { ...changes, name: term.name })) throw termClosed(term);
    const oldValue = describeTerm(term);
    audit(context, 'term.updated', { oldValue, newValue: describeTerm(Object.assign(term, changes)) });
    return saveTerm(context, term);
  },
});

export const deleteTerm = command({
  needs: can.manageTerms,
  input: idInput,
  async run(context, input) {
    const term = await lockTermForUpdate(context, input.id);
    const classes = await context.em.count(Class, { term });
    if (classes > 0)
      throw new DomainError(
        'IN_USE',
        `${term.name} has ${counted(classes, 'class', 'classes')}. Move them to another term first.`,
      );
    const records = sql`select from publication where term_id = ${term.id} union all select from condonation where term_id = ${term.id}`;
    if ((await execute<object>(context.em, records)).length > 0)
      throw new DomainError('IN_USE', `${term.name} has a published list or a condonation, so it stays.`);
    // With no class it has no figure to lock, but students' own requirements go with it.
    await changeFigures(
      context,
      { what: 'Term deleted', reaches: [], action: 'term.deleted', oldValue: describeTerm(term), topics: [] },
      async () => {
        if (!term.closedAt) await keepRulesForNextTerm(context, term);
        context.em.remove(term);
      },
    );
    return term;
  },
});
