import { EARLY_START_MINUTES, labelKey, type LectureState, MINUTE } from '@haazir/schema';
import { z } from 'zod';
import type { Class } from '../../db/entities/class';
import type { User } from '../../db/entities/user';
import type { Slot } from './slot-rows';

/** What has been decided for one slot on one date. */
export interface LectureChange {
  lectureId: string;
  classId: string;
  day: string;
  revision: number;
  cancelReason: string | null;
  coverId: string | null;
  /** With `starts`, `ends` and `room`. */
  movedDay: string | null;
  starts: string | null;
  ends: string | null;
  room: string | null;
}

/** A slot on a date. It is derived on reading, and never stored. */
export interface Lecture {
  id: string;
  class: Class;
  slot: Slot;
  change: LectureChange | undefined;
  day: string;
  startTime: Date;
  endTime: Date;
  periods: number;
  room: string | null;
  state: LectureState;
  sessionId: string | null;
  cover: User | null;
  /** When it would have been, had it not been moved. */
  movedFrom: Date | null;
}

export const lectureIdOf = (seriesId: string, day: string) => `${seriesId}_${day}`;

export function partsOfId(lectureId: string): { seriesId: string; day: string } {
  return { seriesId: lectureId.slice(0, 36), day: lectureId.slice(37) };
}

const LECTURE_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}_2\d{3}-\d\d-\d\d$/;

/** A malformed id becomes one that matches nothing. */
export const lectureIdInput = z.object({
  id: z
    .string('An id is required')
    .transform((id) =>
      LECTURE_ID.test(id) && z.iso.date().safeParse(partsOfId(id).day).success
        ? id
        : lectureIdOf('00000000-0000-0000-0000-000000000000', '2000-01-01'),
    ),
});

export function opensAt({ startTime }: Lecture): Date {
  return new Date(+startTime - EARLY_START_MINUTES * MINUTE);
}

/** Whether a session that starts at this moment would belong to it. */
export function takesSessionAt(lecture: Lecture, moment: Date): boolean {
  return lecture.state !== 'cancelled' && moment >= opensAt(lecture) && moment < lecture.endTime;
}

export function teacherOf({ cover, class: taught }: Lecture): User {
  return cover ?? taught.professor;
}

/** Lectures that one person gives at one time in one room are taught together, and have the same key. */
export function hallKey(lecture: Lecture): string {
  const { id, state, startTime, endTime, room } = lecture;
  return state === 'cancelled'
    ? id
    : `${teacherOf(lecture).id} ${+startTime} ${+endTime} ${labelKey(room ?? '')}`;
}
