import { className } from '@haazir/schema';
import ical, { ICalEventStatus } from 'ical-generator';
import { calendarKeyInput, readCalendarFeed } from '../../domain/timetable/calendar-feed';
import { type Lecture, teacherOf } from '../../domain/timetable/lecture';
import type { Route } from '../route';

function eventOf(lecture: Lecture, stamp: Date) {
  const { id, class: taught, slot, change, state, cover } = lecture;
  const isOff = state === 'cancelled';
  return {
    id: `${id}@haazir`,
    sequence: slot.revision + (change?.revision ?? 0) + (taught.term?.calendarRevision ?? 0),
    stamp,
    start: lecture.startTime,
    end: lecture.endTime,
    summary: `${isOff ? 'Cancelled: ' : ''}${className(taught)}`,
    location: lecture.room,
    description: [
      taught.subjectCode,
      `${cover ? 'Covered by ' : ''}${teacherOf(lecture).name}`,
      change?.cancelReason,
    ]
      .filter(Boolean)
      .join('\n'),
    status: isOff ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
  };
}

export const calendarRoute: Route = {
  call: 'GET /calendar.ics',
  summary:
    "One person's lectures, for a calendar app. GraphQL's `viewer { calendarUrl }` gives the whole address.",
  role: 'anyone',
  takes: calendarKeyInput,
  contentType: 'text/calendar; charset=utf-8',
  async download(context, input) {
    const events = (await readCalendarFeed(context, input)).map((lecture) =>
      eventOf(lecture, context.clock.now()),
    );
    const calendar = ical({ name: 'Haazir', prodId: '//Haazir//Timetable//EN', ttl: 3600, events });
    return { fileName: 'haazir.ics', content: `${calendar.toString()}\r\n` };
  },
};
