import { DEFAULT_ZONE, zoneOf } from '@haazir/schema';
import type { HostUser } from './contract';

let zone = DEFAULT_ZONE;

/** That of the signed-in user's college. A remote is mounted anew when it changes, so it needs no hook. */
export function viewerZone(): string {
  return zone;
}

export function followZoneOf(user: HostUser): string {
  zone = zoneOf(user);
  return zone;
}
