import { authenticatorInput, idInput, noInput, passkeyAnswer } from '@haazir/schema';
import { toDataURL } from 'qrcode';
import * as z from 'zod';
import { User } from '../../db/entities/user';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { issueRecoveryCodes, newAuthenticator, stepOf } from './codes';
import { deviceNameOf } from './device-name';
import { checkNewPasskey, creationOptions } from './passkeys';
import { clearSecondFactors, requireFreshLogin } from './second-step';
import { revokeOtherLogins } from './tokens';

// Setting up one's own. All of it is open to someone whose college is waiting for them to do so.

const OWN = { needs: can.useOwnAccount, whileWaiting: true, needsLogin: true } as const;
const MOST_FACTORS = 10;

interface Factor {
  id: string;
  kind: 'passkey' | 'authenticator';
  name: string;
  createdAt: Date;
  lastUsedAt: Date | null;
}

function factorsOf({ em, actor }: ActorContext): Promise<Factor[]> {
  return execute(
    em,
    sql`select id, kind, name, created_at as "createdAt", last_used_at as "lastUsedAt" from second_factor where user_id = ${actor.id} order by created_at, id`,
  );
}

/** Changes to one account's factors take turns. */
async function lockFactors(context: ActorContext): Promise<Factor[]> {
  await requireFreshLogin(context);
  await execute(context.em, sql`select from user_account where id = ${context.actor.id} for no key update`);
  return factorsOf(context);
}

export const readOwnSecurity = query({
  ...OWN,
  input: noInput,
  async run(context) {
    const { em, actor } = context;
    const { passwordHash, ssoSubject } = await em.findOneOrFail(User, actor.id);
    const { count } = await executeOne<{ count: number }>(
      em,
      sql`select count(*)::int from recovery_code where user_id = ${actor.id}`,
    );
    return {
      hasPassword: passwordHash !== null,
      usesSso: ssoSubject !== null,
      secondFactors: await factorsOf(context),
      recoveryCodesLeft: count,
    };
  },
});

/** The first brings recovery codes, and ends the logins that were made without it. */
async function add(
  context: ActorContext,
  held: Factor[],
  factor: Pick<Factor, 'kind' | 'name'> & { secret: string; counter: number; credentialId?: string },
) {
  const { em, actor, clock, events } = context;
  if (held.length >= MOST_FACTORS)
    throw new DomainError(
      'CONFLICT',
      `An account may have ${MOST_FACTORS} second factors. Remove one first.`,
    );
  const { kind, name, secret, counter, credentialId = null } = factor;
  const added = await execute<object>(
    em,
    sql`insert into second_factor select gen_random_uuid(), ${clock.now()}, ${actor.id}, ${kind}, ${name}, ${secret}, ${credentialId}, ${counter}
        where not exists (select from second_factor where user_id = ${actor.id} and secret = ${secret})
        on conflict do nothing returning id`,
  );
  if (added.length === 0) throw new DomainError('ALREADY_EXISTS', 'This has been added already.');
  audit(context, 'factor.added', { person: actor, newValue: name });
  if (held.length > 0) return { recoveryCodes: [] };
  await revokeOtherLogins(context);
  events.publish(topics.person(actor.id));
  return { recoveryCodes: await issueRecoveryCodes(context, actor.id) };
}

/** Nothing is stored until a code shows that the app has the key. */
export const beginAuthenticator = command({
  ...OWN,
  input: noInput,
  async run(context) {
    await requireFreshLogin(context);
    const { key, uri } = newAuthenticator((await context.em.findOneOrFail(User, context.actor.id)).email);
    return { key, uri, qrImage: await toDataURL(uri, { scale: 5 }) };
  },
});

export const addAuthenticator = command({
  ...OWN,
  input: authenticatorInput,
  async run(context, { key, code }) {
    const held = await lockFactors(context);
    const counter = stepOf(key, code, context.clock.now());
    if (counter === undefined)
      throw new DomainError(
        'WRONG_CREDENTIALS',
        "This is not the code that the app should be showing. Check your phone's clock, and try the next.",
        { field: 'code' },
      );
    return add(context, held, { kind: 'authenticator', name: 'Authenticator app', secret: key, counter });
  },
});

export const beginPasskey = command({
  ...OWN,
  input: noInput,
  async run(context) {
    await requireFreshLogin(context);
    return creationOptions(context, await context.em.findOneOrFail(User, context.actor.id));
  },
});

export const addPasskey = command({
  ...OWN,
  input: z.object({ passkey: passkeyAnswer }),
  async run(context, { passkey }) {
    const held = await lockFactors(context);
    const made = await checkNewPasskey(context, passkey);
    if (!made)
      throw new DomainError(
        'WRONG_CREDENTIALS',
        `The passkey could not be checked. Try again, at ${context.site.publicUrl}.`,
        { field: 'passkey' },
      );
    return add(context, held, {
      kind: 'passkey',
      name: `Passkey made in ${deviceNameOf(context) ?? 'a browser'}`,
      ...made,
    });
  },
});

export const removeSecondFactor = command({
  ...OWN,
  input: idInput,
  async run(context, { id }) {
    const { em, actor } = context;
    const held = await lockFactors(context);
    const factor = held.find((each) => each.id === id);
    if (!factor) throw notFound('Second factor');
    if (held.length === 1 && actor.secondFactorRequired)
      throw new DomainError(
        'CONFLICT',
        'Your college requires a second factor. Add another before you remove this one.',
      );
    if (held.length === 1) await clearSecondFactors(context, actor.id);
    else await execute(em, sql`delete from second_factor where id = ${id}`);
    audit(context, 'factor.removed', { person: actor, oldValue: factor.name });
  },
});

export const renewRecoveryCodes = command({
  ...OWN,
  input: noInput,
  async run(context) {
    if ((await lockFactors(context)).length === 0)
      throw new DomainError('CONFLICT', 'Add a passkey or an authenticator first.');
    audit(context, 'factor.added', { person: context.actor, newValue: 'New recovery codes' });
    return issueRecoveryCodes(context, context.actor.id);
  },
});
