import { WEEKDAYS } from './days';
import { formatTime } from './local-time';

export const LECTURE_STATES = ['planned', 'taken', 'notTaken', 'cancelled'] as const;
export type LectureState = (typeof LECTURE_STATES)[number];

export const MAX_ROTATION_DAYS = 12;
/** The most days that one list of lectures, or of a calendar's days, can cover. */
export const MAX_TIMETABLE_DAYS = 400;

/** The timetable days of a rotation. */
export function rotationDays(length: number): string[] {
  return Array.from({ length }, (_, index) => `Day ${index + 1}`);
}

/** Every timetable day, in order. */
export function timetableDays(): string[] {
  return [...WEEKDAYS, ...rotationDays(MAX_ROTATION_DAYS)];
}

/** A bell's time, such as 14:00, as people read it. */
export function formatBell(time: string): string {
  return formatTime(`2000-01-01T${time}Z`, 'UTC');
}

export function formatBells({ starts, ends }: { starts: string; ends: string }): string {
  return `${formatBell(starts)} – ${formatBell(ends)}`;
}
