import { randomBytes } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import { execute, executeUrgently, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { hashOf } from '../core/secrets';

// The second factors that are typed: an authenticator's six digits, and recovery codes.

const RECOVERY_CODES = 10;

export function newAuthenticator(email: string): { key: string; uri: string } {
  const totp = new TOTP({ issuer: 'Haazir', label: email, secret: new Secret({ size: 20 }) });
  return { key: totp.secret.base32, uri: totp.toString() };
}

const bare = (code: string) => code.replace(/[\s-]/g, '').toUpperCase();

/** The 30-second step that a code is right for. One either side of now allows for a slow hand, or a phone's clock. */
export function stepOf(key: string, code: string, now: Date): number | undefined {
  if (!/^\d{6}$/.test(bare(code))) return undefined;
  const totp = new TOTP({ secret: Secret.fromBase32(key) });
  const offset = totp.validate({ token: bare(code), timestamp: +now, window: 1 });
  return offset === null ? undefined : totp.counter({ timestamp: +now }) + offset;
}

const recoveryHash = (userId: string, code: string) => hashOf(`${userId} ${bare(code)}`);

/** True only the first time that a right code is given. */
export async function spendCode({ em, clock }: Context, userId: string, code: string): Promise<boolean> {
  const now = clock.now();
  const authenticators = await executeUrgently<{ id: string; secret: string }>(
    em,
    sql`select id, secret from second_factor where user_id = ${userId} and kind = 'authenticator'`,
  );
  const [match] = authenticators.flatMap(({ id, secret }) => {
    const step = stepOf(secret, code, now);
    return step === undefined ? [] : { id, step };
  });
  const spent = await executeUrgently<object>(
    em,
    match
      ? sql`update second_factor set counter = ${match.step}, last_used_at = ${now} where id = ${match.id} and counter < ${match.step} returning id`
      : sql`delete from recovery_code where user_id = ${userId} and hash = ${recoveryHash(userId, code)} returning hash`,
  );
  return spent.length > 0;
}

/** Each has 80 random bits. They replace any earlier ones, and are shown only once. */
export async function issueRecoveryCodes({ em }: Context, userId: string): Promise<string[]> {
  const codes = Array.from({ length: RECOVERY_CODES }, () =>
    Secret.fromHex(randomBytes(10).toString('hex')).base32.replace(/(.{4})(?=.)/g, '$1-'),
  );
  await execute(em, sql`delete from recovery_code where user_id = ${userId}`);
  await execute(
    em,
    sql`insert into recovery_code select ${userId}, unnest(${codes.map((code) => recoveryHash(userId, code))}::text[])`,
  );
  return codes;
}
