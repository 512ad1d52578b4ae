import { MINUTE, type secondFactorInput } from '@haazir/schema';
import type * as z from 'zod';
import { execute, executeUrgently, sql } from '../../db/sql';
import { countAttempt, forgetAttempts, limits } from '../core/attempts';
import type { ActorContext, Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { spendCode } from './codes';
import { passkeyOwner } from './passkeys';

/** For this long after proving who they are, someone is not asked again. */
const FRESH = 10 * MINUTE;

export async function hasSecondFactor({ em }: Context, userId: string): Promise<boolean> {
  const held = await executeUrgently<object>(
    em,
    sql`select from second_factor where user_id = ${userId} limit 1`,
  );
  return held.length > 0;
}

/**
 * Every way to a login passes through here, once its first step is right. Call it outside a transaction, so that a
 * refusal does not take back the count of guesses.
 */
export async function passSecondStep(
  context: Context,
  userId: string,
  { code, passkey }: z.output<typeof secondFactorInput>,
): Promise<void> {
  if (!(await hasSecondFactor(context, userId))) return;
  if (passkey) {
    if ((await passkeyOwner(context, passkey)) === userId) return;
    throw new DomainError(
      'WRONG_CREDENTIALS',
      'This passkey is not one of this account, or took too long. Try again.',
      { field: 'passkey' },
    );
  }
  if (!code)
    throw new DomainError(
      'SECOND_FACTOR_NEEDED',
      'This account has a second step. Give a code from your authenticator, or a recovery code, or use your passkey.',
      { field: 'code' },
    );
  // Counted first, so that sending many at once gains nothing.
  const guesses = limits.secondFactor(userId);
  await countAttempt(context, guesses);
  if (!(await spendCode(context, userId, code)))
    throw new DomainError(
      'WRONG_CREDENTIALS',
      'This code is wrong, or has been used. Wait for the next, and try again.',
      { field: 'code' },
    );
  await forgetAttempts(context, guesses);
}

/** Before credentials change. A login left open on a desk is not enough. */
export async function requireFreshLogin({ em, actor, clock }: ActorContext): Promise<void> {
  const fresh = await execute<object>(
    em,
    sql`select from access_token where id = ${actor.tokenId} and coalesce(verified_at, created_at) > ${new Date(+clock.now() - FRESH)}`,
  );
  if (fresh.length === 0)
    throw new DomainError('VERIFICATION_NEEDED', 'Confirm that it is you, and then try again.');
}

/** The same, for what an account with no second factor has always done unasked. */
export async function requireFreshSecondStep(context: ActorContext): Promise<void> {
  if (await hasSecondFactor(context, context.actor.id)) await requireFreshLogin(context);
}

export async function clearSecondFactors({ em }: Context, userId: string): Promise<void> {
  await execute(em, sql`delete from second_factor where user_id = ${userId}`);
  await execute(em, sql`delete from recovery_code where user_id = ${userId}`);
}
