import { isLoopback } from '@haazir/schema';
import {
  type AuthenticationResponseJSON,
  generateAuthenticationOptions,
  generateRegistrationOptions,
  type RegistrationResponseJSON,
  verifyAuthenticationResponse,
  verifyRegistrationResponse,
} from '@simplewebauthn/server';
import type { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { issueTicket, spendTicket } from './tickets';

// Every passkey is discoverable, and unlocked by its owner, so it needs no address to find it and is two factors alone.

/** A passkey belongs to a host's name. An address in figures cannot have one, so on this machine that is localhost. */
function partyOf({ site }: Context) {
  const url = new URL(site.publicUrl);
  if (isLoopback(site.publicUrl)) url.hostname = 'localhost';
  return { rpID: url.hostname, origin: url.origin };
}

const newChallenge = async (context: Context) =>
  new Uint8Array(Buffer.from(await issueTicket(context, 'passkey'), 'base64url'));

function expectations(context: Context) {
  const { rpID, origin } = partyOf(context);
  return {
    expectedRPID: rpID,
    expectedOrigin: origin,
    expectedChallenge: (challenge: string) => spendTicket(context, 'passkey', challenge),
    requireUserVerification: true,
  };
}

/** The library throws for whatever is malformed or forged. */
function orNothing<Result>(check: () => Promise<Result>): Promise<Result | undefined> {
  return Promise.resolve()
    .then(check)
    .catch(() => undefined);
}

export async function creationOptions(context: Context, { id, email, name }: User): Promise<string> {
  const held = await execute<{ id: string }>(
    context.em,
    sql`select credential_id as id from second_factor where user_id = ${id} and kind = 'passkey'`,
  );
  const options = await generateRegistrationOptions({
    rpName: 'Haazir',
    rpID: partyOf(context).rpID,
    userID: new TextEncoder().encode(id),
    userName: email,
    userDisplayName: name,
    challenge: await newChallenge(context),
    excludeCredentials: held,
    authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
  });
  return JSON.stringify(options);
}

export async function checkNewPasskey(context: Context, answer: string) {
  const checked = await orNothing(() =>
    verifyRegistrationResponse({
      response: JSON.parse(answer) as RegistrationResponseJSON,
      ...expectations(context),
    }),
  );
  const made = checked?.registrationInfo?.credential;
  return (
    made && {
      credentialId: made.id,
      secret: Buffer.from(made.publicKey).toString('base64url'),
      counter: made.counter,
    }
  );
}

export async function requestOptions(context: Context): Promise<string> {
  const options = await generateAuthenticationOptions({
    rpID: partyOf(context).rpID,
    challenge: await newChallenge(context),
    userVerification: 'required',
  });
  return JSON.stringify(options);
}

/** Whose passkey has answered a challenge of ours. The challenge is spent. */
export async function passkeyOwner(context: Context, answer: string): Promise<string | undefined> {
  const { em, clock } = context;
  const response = await orNothing(() =>
    Promise.resolve(JSON.parse(answer) as AuthenticationResponseJSON | null),
  );
  if (typeof response?.id !== 'string' || !/^[\w-]+$/.test(response.id)) return undefined;
  const [held] = await execute<{ userId: string; secret: string; counter: number }>(
    em,
    sql`select user_id as "userId", secret, counter::float8 from second_factor where credential_id = ${response.id}`,
  );
  if (!held) return undefined;
  const credential = {
    id: response.id,
    publicKey: new Uint8Array(Buffer.from(held.secret, 'base64url')),
    counter: held.counter,
  };
  const checked = await orNothing(() =>
    verifyAuthenticationResponse({ response, credential, ...expectations(context) }),
  );
  if (!checked?.verified) return undefined;
  await execute(
    em,
    sql`update second_factor set counter = ${checked.authenticationInfo.newCounter}, last_used_at = ${clock.now()} where credential_id = ${response.id}`,
  );
  return held.userId;
}
