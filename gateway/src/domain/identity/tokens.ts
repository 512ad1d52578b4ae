import { DAY, DEFAULT_ZONE, HOUR } from '@haazir/schema';
import { AccessToken } from '../../db/entities/access-token';
import { User } from '../../db/entities/user';
import { anyOf, execute, executeUrgently, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { holds } from '../access/classes';
import { isInForce } from '../access/duties';
import { batchConcurrent } from '../core/batch-concurrent';
import {
  type Actor,
  type ActorContext,
  anonymousContext,
  type Context,
  type Services,
} from '../core/context';
import { hashOf, newSecret } from '../core/secrets';
import { topics } from '../core/topics';
import { deviceNameOf } from './device-name';
import { SERVICE_PREFIX, serviceActorOf } from './service-tokens';

/** Whether token `t` of user `u` has been used recently enough to work. */
export function isLive(now: Date): Sql {
  const daysAgo = (days: number) => new Date(now.getTime() - days * DAY);
  return sql`t.last_used_at > case u.role when 'college_admin' then ${daysAgo(7)}::timestamptz else ${daysAgo(30)} end`;
}

/** The secret is returned once, and only its hash is kept. */
export function issueToken(
  context: Context,
  userId: string,
  api?: { name: string; readOnly: boolean },
): { secret: string; token: AccessToken } {
  const { em, clock } = context;
  const secret = newSecret();
  const token = em.create(AccessToken, {
    user: em.getReference(User, userId),
    hash: hashOf(secret),
    kind: api ? 'api' : 'login',
    name: api?.name ?? deviceNameOf(context),
    readOnly: api?.readOnly ?? false,
    createdAt: clock.now(),
    lastUsedAt: clock.now(),
  });
  return { secret, token };
}

/** For a password that has been found right. A reset or a deactivation since then revoked every token, so it gets none. */
export async function issueLoginToken(
  context: Context,
  { id, passwordHash }: Pick<User, 'id' | 'passwordHash'>,
): Promise<string | undefined> {
  const [secret, now] = [newSecret(), context.clock.now()];
  const issued = await executeUrgently<object>(
    context.em,
    sql`insert into access_token (id, created_at, user_id, hash, kind, read_only, last_used_at, name)
        select gen_random_uuid(), ${now}, id, ${hashOf(secret)}, 'login', false, ${now}, ${deviceNameOf(context)} from user_account
        where id = ${id} and password_hash = ${passwordHash} and deactivated_at is null for share returning id`,
  );
  return issued.length > 0 ? secret : undefined;
}

/** Revoking also has every gateway close the sockets that the tokens opened. */
async function revoke({ em, events }: Context, which: Sql): Promise<number> {
  const owners = await execute<{ id: string }>(
    em,
    sql`delete from access_token where ${which} returning user_id as id`,
  );
  for (const { id } of owners) events.publish(topics.access(id));
  return owners.length;
}

export async function revokeToken(context: Context, tokenId: string): Promise<void> {
  await revoke(context, sql`id = ${tokenId}`);
}

/** Returns how many. */
export function revokeOtherLogins(context: ActorContext): Promise<number> {
  const { id, tokenId } = context.actor;
  return revoke(context, sql`user_id = ${id} and kind = 'login' and id <> ${tokenId}`);
}

export async function revokeAllTokens(context: Context, userIds: string[]): Promise<void> {
  await revoke(context, sql`user_id = any(${userIds})`);
}

export async function forgetExpiredTokens({ em, clock }: Context): Promise<void> {
  await execute(
    em,
    sql`delete from access_token t using user_account u where u.id = t.user_id and not (${isLive(clock.now())})`,
  );
}

/** Whose token has this hash. Its last use is written at most hourly, and never waited for behind another writer. */
const actorOf = batchConcurrent(async ({ em, clock }, hashes: string[]) => {
  const now = clock.now();
  const rows = await executeUrgently<
    Omit<Actor, 'overridesLockOf' | 'duties' | 'secondFactorRequired' | 'mustAddSecondFactor'> & {
      hash: string;
      stale: boolean;
      /** Null unless they are staff of a college that requires one. */
      hasFactor: boolean | null;
    }
  >(
    em,
    sql`
      select u.id, u.role, u.name, u.college_id as "collegeId", u.confirmed, t.id as "tokenId", t.kind as "tokenKind",
        t.read_only as "readOnly", coalesce((select time_zone from college where id = u.college_id), ${DEFAULT_ZONE}) as "timeZone",
        coalesce(case when u.role = 'professor' then (select json_agg(json_build_object('id', id, 'kind', kind, 'department', department))
          from duty d where user_id = u.id and ${isInForce(now)}) end, '[]') as "heldDuties",
        case when u.role <> 'student' then (select exists (select from second_factor where user_id = u.id)
          from college where id = u.college_id and second_factor_required) end as "hasFactor",
        t.hash, t.last_used_at <= ${new Date(+now - HOUR)} as stale
      from access_token t, lateral (select * from user_account where id = t.user_id offset 0) u
      where t.hash = ${anyOf(hashes, 'text')} and u.deactivated_at is null and ${isLive(now)}`,
  );
  const stale = rows.filter((row) => row.stale).map(({ tokenId }) => tokenId);
  if (stale.length > 0) {
    await executeUrgently(
      em,
      sql`update access_token set last_used_at = ${now}
        where id in (select id from access_token where id = ${anyOf(stale)} for no key update skip locked)`,
    );
  }
  const actors = new Map<string, Actor>(
    rows.map((row) => {
      const isOfOffice = (row.role === 'college_admin' && row.confirmed) || row.heldDuties.length > 0;
      const mustAddSecondFactor = isOfOffice && row.hasFactor === false;
      const actor = Object.assign(row, {
        secondFactorRequired: isOfOffice && row.hasFactor !== null,
        mustAddSecondFactor,
        duties: mustAddSecondFactor ? [] : row.heldDuties,
        overridesLockOf: holds({ role: row.role, duties: [] }, can.overrideLock) ? row.collegeId : null,
      });
      return [row.hash, actor];
    }),
  );
  return (hash) => actors.get(hash) ?? null;
});

interface Caller {
  authorization?: unknown;
  /** Unknown once the connection has closed. */
  address: string | undefined;
  /** `teaching` leaves a professor's duties out of account. */
  seat?: unknown;
}

/** A stale or malformed token gives a context with no actor, not an error: public calls must still work. */
export async function openContext(
  services: Services,
  { authorization, address, seat }: Caller,
): Promise<Context> {
  const context = anonymousContext(services, address ?? 'unknown');
  const secret = typeof authorization === 'string' && /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  if (!secret) return context;
  const actor = await (secret.startsWith(SERVICE_PREFIX)
    ? serviceActorOf(context, secret)
    : actorOf(context, hashOf(secret)));
  return { ...context, actor: actor && seat === 'teaching' ? { ...actor, duties: [] } : actor };
}
