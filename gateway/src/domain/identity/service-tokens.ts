import { DAY, HOUR, idInput, noInput, type ServiceScope, serviceTokenInput } from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { standInFor } from '../access/stand-in';
import { audit } from '../core/audit';
import type { Capability } from '../core/capability';
import { type Actor, type ActorContext, collegeOf, type Context } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { hashOf, newSecret } from '../core/secrets';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { requireFreshSecondStep } from './second-step';

/** A person's token has no dot. */
export const SERVICE_PREFIX = 'service.';
const MAX_TOKENS = 20;

const CAPABILITIES: Record<ServiceScope, Capability[]> = {
  'changes:read': [can.followChanges],
  'attendance:read': [
    can.viewClass,
    can.viewAttendance,
    can.viewStudents,
    can.viewTimetable,
    can.viewCollege,
  ],
  'people:write': [can.managePeople, can.manageStaff],
  'classes:write': [can.allotClasses, can.enrollStudents, can.manageTimetable, can.editSlots],
};

interface ServiceToken {
  id: string;
  name: string;
  scopes: ServiceScope[];
  createdAt: Date;
  expiresAt: Date;
  lastUsedAt: Date | null;
}

const COLUMNS = sql`t.id, t.name, string_to_array(scopes, ',') as scopes, t.created_at as "createdAt", expires_at as "expiresAt", last_used_at as "lastUsedAt"`;

export async function serviceActorOf({ em, clock }: Context, secret: string): Promise<Actor | null> {
  const now = clock.now();
  const [token] = await execute<ServiceToken & { collegeId: string; timeZone: string }>(
    em,
    sql`select ${COLUMNS}, k.id as "collegeId", time_zone as "timeZone" from service_token t join college k on k.id = college_id
        where hash = ${hashOf(secret)} and expires_at > ${now}`,
  );
  if (!token) return null;
  const { id, name, collegeId, timeZone, scopes, lastUsedAt } = token;
  if (!lastUsedAt || +now - +lastUsedAt >= HOUR)
    await execute(em, sql`update service_token set last_used_at = ${now} where id = ${id}`);
  const [only, readOnly] = [
    scopes.flatMap((scope) => CAPABILITIES[scope]),
    scopes.every((scope) => scope.endsWith(':read')),
  ];
  return standInFor({ id, name: `${name} (service token)`, collegeId, timeZone, only, readOnly });
}

const tokensOf = (context: ActorContext) =>
  execute<ServiceToken>(
    context.em,
    sql`select ${COLUMNS} from service_token t where college_id = ${collegeOf(context)} order by created_at desc, name`,
  );

export const listServiceTokens = query({
  needs: can.manageIntegrations,
  needsLogin: true,
  input: noInput,
  run: tokensOf,
});

export const createServiceToken = command({
  needs: can.manageIntegrations,
  needsLogin: true,
  input: serviceTokenInput,
  async run(context, { name, scopes, days }) {
    await requireFreshSecondStep(context);
    if ((await tokensOf(context)).length >= MAX_TOKENS)
      throw new DomainError('CONFLICT', `A college may have ${MAX_TOKENS} service tokens. Revoke one first.`);
    const [id, secret, createdAt] = [randomUUID(), SERVICE_PREFIX + newSecret(), context.clock.now()];
    const expiresAt = new Date(+createdAt + days * DAY);
    await execute(
      context.em,
      sql`insert into service_token values (${id}, ${createdAt}, ${collegeOf(context)}, ${name}, ${hashOf(secret)}, ${scopes.join()}, ${expiresAt})`,
    );
    audit(context, 'service_token.created', { newValue: `${name}: ${scopes.join(', ')}` });
    return { secret, serviceToken: { id, name, scopes, createdAt, expiresAt, lastUsedAt: null } };
  },
});

export const revokeServiceToken = command({
  needs: can.manageIntegrations,
  needsLogin: true,
  input: idInput,
  async run(context, { id }) {
    const [gone] = await execute<{ name: string }>(
      context.em,
      sql`delete from service_token where id = ${id} and college_id = ${collegeOf(context)} returning name`,
    );
    if (!gone) throw notFound('Service token');
    audit(context, 'service_token.revoked', { oldValue: gone.name });
    context.events.publish(topics.access(id));
  },
});
