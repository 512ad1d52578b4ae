import { problemsOf, type Role, ROLE_LABELS, ROLES } from '@haazir/schema';
import { IsolationLevel } from '@mikro-orm/core';
import type * as z from 'zod';
import { isLostRace } from '../../db/failures';
import { liftDeadline } from '../../db/sql';
import { mapInTurns, stopIfGone } from '../../scheduling/in-turns';
import { storeTrail } from './audit';
import { type Capability, grantOf } from './capability';
import type { ActorContext, Context } from './context';
import { DomainError, refuseInvalid } from './domain-error';
import type { InputFor } from './input';
import { forgetAnswers } from './once-per-request';

/** The operator is whoever runs a command on the server. */
type Callers = 'anyone' | 'operator' | Capability;
type ContextFor<Who extends Callers> = Who extends string ? Context : ActorContext;

interface Definition<Who extends Callers, Rule extends z.ZodType, Result> {
  needs: Who;
  input: Rule;
  /** Open to an admin who is still waiting to be confirmed, or must first add a second factor. */
  whileWaiting?: true;
  /** Manages credentials, so an API token may not call it. */
  needsLogin?: true;
  /** Its work grows with a class or a college, so few run at once. */
  heavy?: true | ((context: ContextFor<Who>, input: z.output<Rule>) => boolean);
  run: (context: ContextFor<Who>, input: z.output<Rule>) => Promise<Result>;
}

type Guards = Pick<Definition<Callers, z.ZodType, unknown>, 'needs' | 'whileWaiting' | 'needsLogin'>;

/** A caller's input is typed, and parsed all the same: no transport is trusted to have checked it. */
export type UseCase<Result, Parsed> = (context: Context, ...input: InputFor<Parsed>) => Promise<Result>;

function forbidden(needs: Capability): DomainError {
  const allowed = ROLES.filter((role) => needs[role]).map((role) => ROLE_LABELS[role].toLowerCase());
  return new DomainError(
    'FORBIDDEN',
    `Only a ${allowed.join(' or a ')}${needs.duties ? ', or someone with the duty for it,' : ''} can do this.`,
  );
}

/** Refuses a caller who may not, and otherwise gives the context in which the use case runs. */
function admit(
  context: Context,
  { needs, whileWaiting, needsLogin }: Guards,
  writes: boolean,
): Context | ActorContext {
  const { actor, address } = context;
  if (needs === 'anyone' || (needs === 'operator' && address === null)) return context;
  if (needs === 'operator') throw new DomainError('FORBIDDEN', 'Only a command on the server can do this.');
  if (!actor) throw new DomainError('UNAUTHENTICATED', 'Please log in to continue.');
  const grant = grantOf(actor, needs);
  const isHeldBack = () =>
    grant
      ? actor.role === 'college_admin' && !whileWaiting
      : grantOf({ role: actor.role, duties: actor.heldDuties }, needs);
  if (actor.mustAddSecondFactor && isHeldBack())
    throw new DomainError(
      'FORBIDDEN',
      'Your college requires a second factor. Add one on your account page.',
    );
  if (!grant)
    throw actor.only
      ? new DomainError('FORBIDDEN', "This is outside the service token's scopes.")
      : forbidden(needs);
  if (actor.role === 'college_admin' && !actor.confirmed && !whileWaiting)
    throw new DomainError('FORBIDDEN', 'Your account is waiting for approval by an admin of your college.');
  if (needsLogin && actor.tokenKind === 'api')
    throw new DomainError('FORBIDDEN', 'An API token cannot manage credentials. Log in to do this.');
  if (writes && actor.readOnly) throw new DomainError('FORBIDDEN', 'This API token is read-only.');
  return { ...context, actor, ...grant };
}

/** For a REST path that belongs to one role, or one capability, though the use cases behind it serve more. */
export function requireRight(context: Context, right: Role | Capability): void {
  const { actor } = context;
  // A service token's scopes are the use case's to check.
  const caller = actor?.only ? { ...context, actor: { ...actor, only: undefined } } : context;
  admit(caller, { needs: typeof right === 'string' ? { [right]: 'own' } : right }, false);
}

function inTurn<Result>(
  { lanes, actor, hasGone }: Context,
  kind: 'heavy' | 'read' | 'write',
  work: () => Promise<Result>,
): Promise<Result> {
  if (!lanes || !actor || kind === 'write') return work();
  if (kind === 'read') return lanes.readsOf(actor.id).run(work, hasGone);
  return lanes.heavyOf(actor.id).run(() => lanes.heavy.run(work, hasGone), hasGone);
}

function useCase<Who extends Callers, Rule extends z.ZodType, Result>(
  definition: Definition<Who, Rule, Result>,
  writes: boolean,
): UseCase<Result, z.output<Rule>> {
  return async (context, ...[input = {}]: unknown[]) => {
    const admitted = admit({ ...context, lanes: undefined }, definition, writes);
    const parsed = definition.input.safeParse(input);
    if (parsed.error) refuseInvalid(problemsOf(parsed.error));
    if (!writes) stopIfGone(context.hasGone);
    const given = [admitted as ContextFor<Who>, parsed.data as z.output<Rule>] as const;
    const isHeavy = definition.heavy === true || definition.heavy?.(...given);
    try {
      return await inTurn(context, isHeavy ? 'heavy' : writes ? 'write' : 'read', () =>
        definition.run(...given),
      );
    } catch (error) {
      if (!isLostRace(error)) throw error;
      throw new DomainError('CONFLICT', 'Someone else changed this at the same moment. Please try again.');
    } finally {
      if (writes) forgetAnswers(context);
    }
  };
}

/** Runs `work` all or nothing, or as part of the transaction in hand. What it publishes is held back until the commit. */
export async function inTransaction<Given extends Context, Result>(
  context: Given,
  work: (context: Given) => Promise<Result>,
): Promise<Result> {
  if (context.trail) return work(context).then((done) => context.em.flush().then(() => done));
  const topics = new Set<string>();
  const events = {
    publish: (topic: string) => void topics.add(topic),
  };
  // A cleared identity map, so that decisions rest on what this transaction reads.
  const result = await context.em.fork().transactional(async (em) => {
    const inner = { ...context, em, events, trail: [], lanes: undefined, hasGone: undefined };
    const done = await work(inner);
    await storeTrail(inner);
    return done;
  });
  context.em.clear();
  await mapInTurns([...topics], (topic) => context.events.publish(topic));
  return result;
}

/** Runs `work` and takes it all back, for a preview that cannot differ from the real thing. */
export async function rehearse<Given extends Context, Result>(
  context: Given,
  work: (context: Given) => Promise<Result>,
): Promise<Result> {
  const em = context.em.fork();
  await em.begin();
  try {
    return await work({
      ...context,
      em,
      trail: [],
      events: { publish: () => undefined },
    });
  } finally {
    await em.rollback();
  }
}

/** For the work of a transaction that is as large as its file, such as an import. */
export function unhurried<Given extends Context, Result>(work: (context: Given) => Promise<Result>) {
  return async (context: Given): Promise<Result> => {
    await liftDeadline(context.em);
    return work(context);
  };
}

/** Reads from one state of the database, at one moment, so that the parts of a document agree while marks arrive. */
export function inSnapshot<Given extends Context, Result>(
  context: Given,
  work: (context: Given) => Promise<Result>,
): Promise<Result> {
  const now = context.clock.now();
  return context.em.fork().transactional((em) => work({ ...context, em, clock: { now: () => now } }), {
    isolationLevel: IsolationLevel.REPEATABLE_READ,
    readOnly: true,
  });
}

/** A use case that only reads. */
export function query<const Who extends Callers, Rule extends z.ZodType, Result>(
  definition: Definition<Who, Rule, Result>,
): UseCase<Result, z.output<Rule>> {
  return useCase(definition, false);
}

/** A use case that writes, in one transaction. */
export function command<const Who extends Callers, Rule extends z.ZodType, Result>(
  definition: Definition<Who, Rule, Result>,
): UseCase<Result, z.output<Rule>> {
  const run: typeof definition.run = (context, input) =>
    inTransaction(context, (inner) => definition.run(inner, input));
  return useCase({ ...definition, run }, true);
}

/**
 * A use case that writes, and draws its own transaction lines: because it hashes a password, which must not
 * hold the embedded database's one connection, or counts a failed attempt, which a refusal must not roll back.
 */
export function commandInSteps<const Who extends Callers, Rule extends z.ZodType, Result>(
  definition: Definition<Who, Rule, Result>,
): UseCase<Result, z.output<Rule>> {
  return useCase(definition, true);
}
