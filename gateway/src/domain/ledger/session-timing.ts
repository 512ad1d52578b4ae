import { EARLY_START_MINUTES, MINUTE, REOPEN_MINUTES, type SessionState } from '@haazir/schema';
import { type Sql, sql } from '../../db/sql';

export interface Timing {
  startTime: Date;
  endTime: Date;
  endedAt: Date | null;
}

/** Derived from the clock on every reading, so no timer has to end a session. */
export function stateOf({ endTime, endedAt }: Timing, now: Date): SessionState {
  return endedAt === null && now <= endTime ? 'open' : 'ended';
}

/** Open and begun: marks are accepted. */
export function isRunning(timing: Timing, now: Date): boolean {
  return stateOf(timing, now) === 'open' && timing.startTime <= now;
}

/** Begun, or about to begin. */
export function isDue({ startTime }: Pick<Timing, 'startTime'>, now: Date): boolean {
  return +startTime <= +now + EARLY_START_MINUTES * MINUTE;
}

/** Null while it is open, and once that moment has passed. */
export function reopenableUntil(timing: Timing, now: Date): Date | null {
  const until = new Date(+(timing.endedAt ?? timing.endTime) + REOPEN_MINUTES * MINUTE);
  return stateOf(timing, now) === 'ended' && now <= until ? until : null;
}

/** `stateOf` for a session `s` in SQL. */
export function isOpen(now: Date): Sql {
  return sql`(s.ended_at is null and s.end_time >= (select ${now}::timestamptz))`;
}

/** When check-ins to the session `s` become Late, or null. One that opened early makes nobody late before its lecture. */
export const LATE_AFTER = sql`case when s.late_after_minutes is not null
  then greatest(s.start_time + s.late_after_minutes * interval '1 minute', s.lecture_start) end`;
