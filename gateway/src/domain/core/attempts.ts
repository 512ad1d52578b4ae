import { HOUR, MINUTE, SECOND } from '@haazir/schema';
import { anyOf, execute, executeUrgently, sql } from '../../db/sql';
import { batchConcurrent } from './batch-concurrent';
import type { Context } from './context';
import { counted, DomainError } from './domain-error';

/** So many attempts within a window that opens with the first of them. Counted in the database, for all gateways. */
interface Limit {
  key: string;
  most: number;
  window: number;
  refusal: string;
}

export const limits = {
  passCodes: (studentId: string): Limit => ({
    key: `pass-code:${studentId}`,
    most: 10,
    window: 10 * MINUTE,
    refusal: 'Too many wrong codes. Scan the QR code instead, or try again',
  }),
  joinCodes: (studentId: string): Limit => ({
    key: `join-code:${studentId}`,
    most: 10,
    window: 10 * MINUTE,
    refusal: 'Too many wrong join codes. Try again',
  }),
  /** The tighter limit is per address too, so that a stranger cannot cheaply lock someone out. */
  passwords: (email: string, address: string | null): Limit[] => {
    const shared = { window: 15 * MINUTE, refusal: 'Too many wrong passwords. Try again' };
    return [
      { key: `password:${email} ${address}`, most: 10, ...shared },
      { key: `password:${email}`, most: 100, ...shared },
    ];
  },
  /** Only someone who has passed the first step can use these up. */
  secondFactor: (userId: string): Limit => ({
    key: `second-factor:${userId}`,
    most: 10,
    window: HOUR,
    refusal: 'Too many wrong codes. Use a passkey, or try again',
  }),
  challenges: (address: string | null): Limit => ({
    key: `challenge:${address}`,
    most: 5000,
    window: 15 * MINUTE,
    refusal: 'Too many tries from this network. Try again',
  }),
  claims: (sessionId: string, address: string | null): Limit => ({
    key: `claim:${sessionId} ${address}`,
    most: 5000,
    window: 15 * MINUTE,
    refusal: 'Too many scans from this network. Log in and scan again, or try again',
  }),
  resets: (email: string, address: string | null): Limit[] => {
    const shared = {
      window: HOUR,
      refusal: 'Too many requests for a link. Look in your inbox, or try again',
    };
    return [
      { key: `reset:${email}`, most: 3, ...shared },
      { key: `reset-from:${address}`, most: 200, ...shared },
    ];
  },
  registrations: (address: string | null): Limit => ({
    key: `registration:${address}`,
    most: 5000,
    window: HOUR,
    refusal: 'Too many registrations from this network. Try again',
  }),
};

interface Count {
  count: number;
  resetsAt: Date;
}

function tooMany(limit: Limit, { resetsAt }: Count, now: Date): DomainError {
  const wait = resetsAt.getTime() - now.getTime();
  const message = `${limit.refusal} in ${counted(Math.ceil(wait / MINUTE), 'minute')}.`;
  return new DomainError('TOO_MANY_ATTEMPTS', message, { retryAfterSeconds: Math.ceil(wait / SECOND) });
}

/** Counts one attempt, and refuses it when it is one too many. */
export async function countAttempt({ em, clock }: Context, limit: Limit): Promise<void> {
  const now = clock.now();
  const [count] = await executeUrgently<Count>(
    em,
    sql`insert into attempt_count as a (key, count, resets_at)
        values (${limit.key}, 1, ${new Date(now.getTime() + limit.window)})
        on conflict (key) do update set
          count = case when a.resets_at > ${now} then a.count + 1 else 1 end,
          resets_at = case when a.resets_at > ${now} then a.resets_at else excluded.resets_at end
        returning count, resets_at as "resetsAt"`,
  );
  if (count && count.count > limit.most) throw tooMany(limit, count, now);
}

const countOf = batchConcurrent(async ({ em, clock }, keys: string[]) => {
  const counts = await executeUrgently<Count & { key: string }>(
    em,
    sql`select key, count, resets_at as "resetsAt" from attempt_count
      where key = ${anyOf(keys, 'text')} and resets_at > ${clock.now()} order by key for share`,
  );
  return (key) => counts.find((count) => count.key === key);
});

/**
 * Refuses while the limit is used up. Call it after finding a guess right: it queues behind wrong guesses
 * still being counted, so sending many at once gains nothing.
 */
export async function refuseWhileLimited(context: Context, limit: Limit): Promise<void> {
  const count = await countOf(context, limit.key);
  if (count && count.count >= limit.most) throw tooMany(limit, count, context.clock.now());
}

export async function forgetAttempts({ em }: Context, { key }: Limit): Promise<void> {
  await executeUrgently(em, sql`delete from attempt_count where key = ${key}`);
}

export async function forgetWrongPasswords({ em }: Context, email: string): Promise<void> {
  await execute(em, sql`delete from attempt_count where split_part(key, ' ', 1) = ${`password:${email}`}`);
}

export async function forgetOldAttempts({ em, clock }: Context): Promise<void> {
  await execute(em, sql`delete from attempt_count where resets_at <= ${clock.now()}`);
}
