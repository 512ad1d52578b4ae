import { localDay, MINUTE, type Role, zoneOf } from '@haazir/schema';
import type { EntityManager } from '@mikro-orm/postgresql';
import type { Database } from '../../db/database';
import type { TokenKind } from '../../db/entities/access-token';
import type { AuditEntry } from '../../db/entities/audit-entry';
import type { EventBus } from '../../db/event-bus';
import { HasGone } from '../../scheduling/lane';
import { Lanes } from '../../scheduling/lanes';
import type { Grant, HeldDuty, Holder } from './capability';

export type NewAuditEntry = Partial<Omit<AuditEntry, 'id'>>;

export interface Clock {
  now(): Date;
}

/** The caller. */
export interface Actor {
  id: string;
  role: Role;
  name: string;
  collegeId: string | null;
  /** Their college's. */
  timeZone: string;
  confirmed: boolean;
  tokenId: string;
  tokenKind: TokenKind;
  readOnly: boolean;
  /** The college whose lock they may override, with a reason. */
  overridesLockOf: string | null;
  /** Their college requires one of them. */
  secondFactorRequired: boolean;
  /** They have none yet. An admin can then only see to their account, and a professor only teach. */
  mustAddSecondFactor: boolean;
  heldDuties: HeldDuty[];
  /** Those that count in this call: all, or none when it comes from a professor's own pages. */
  duties: HeldDuty[];
  only?: Holder['only'];
}

export interface Site {
  /** Where students' phones reach the shell, with no trailing slash. */
  publicUrl: string;
  foundingOpen: boolean;
  /** Absent when the server sends no mail. */
  mail?: { dailyLimit: number };
  /** Push services beyond the known ones, and whom they may contact about this server. */
  push: { origins: string[]; subject: string };
  webhooksAllowPrivate: boolean;
  /** Absent when there is no single sign-on. Unknown people become students of the college with that key, if one is given. */
  sso?: { name: string; domains: string[]; newStudentsCollege?: string };
}

/** What lives as long as the gateway. */
export interface Services {
  database: Database;
  clock: Clock;
  site: Site;
}

/** What lives as long as one request. */
export interface Context {
  actor: Actor | null;
  /** The caller's network address. A whole campus may share one. Null for work that no request asked for. */
  address: string | null;
  userAgent?: string;
  em: EntityManager;
  clock: Clock;
  events: Pick<EventBus, 'publish'>;
  /** Where a request's use cases wait their turn. Absent inside one of them, which has its turn already. */
  lanes?: Lanes;
  /** Reads and previews stop when it is true. A write that has begun is finished. */
  hasGone?: HasGone;
  site: Site;
  /** The audit entries of the transaction in hand, which are stored as it commits. */
  trail?: NewAuditEntry[];
  /** The change in hand is one that a head has approved. */
  approved?: true;
}

/** With how far the use case's capability reaches for this actor. */
export interface ActorContext extends Context, Grant {
  actor: Actor;
}

export function anonymousContext(
  { database, clock, site }: Services,
  address: string | null = null,
): Context {
  return { actor: null, address, em: database.orm.em.fork(), clock, events: database.engine.events, site };
}

/** For admins and duty holders, who always have a college. */
export function collegeOf({ actor }: ActorContext): string {
  if (!actor.collegeId) throw new Error('The actor has no college');
  return actor.collegeId;
}

/** One page asks for the day many times, and a zone's calendar is slow to consult. */
let latest = { asked: '', day: '' };

/** Today at the actor's college. */
export function todayOf({ actor, clock }: Context): string {
  const [now, zone] = [clock.now(), zoneOf(actor)];
  const asked = `${Math.floor(+now / MINUTE)} ${zone}`;
  if (asked !== latest.asked) latest = { asked, day: localDay(now, zone) };
  return latest.day;
}
