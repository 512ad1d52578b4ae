import { classFilterInput, joinInput, joinMessage, passCodeInput, qrInput } from '@haazir/schema';
import * as z from 'zod';
import { markByPassCode, markByQr } from '../../domain/check-in/by-code';
import type { CheckIn } from '../../domain/check-in/check-in';
import type { Context } from '../../domain/core/context';
import { joinClass } from '../../domain/enrollments/join';
import { listOwnEnrollments, readOwnEnrollment } from '../../domain/enrollments/read';
import { readOwnSubjects } from '../../domain/reports/own-subjects';
import { readFigures, readHistory } from '../../domain/reports/student-figures';
import {
  idsOf,
  presentCheckIn,
  presentClassHeading,
  presentEnrollment,
  presentFigures,
  presentHistoryEntry,
  presentStatistics,
} from '../presenters';
import { type Input, route } from '../route';
import * as shapes from '../shapes';

function checkInBy(mark: (context: Context, input: Input) => Promise<CheckIn>) {
  return async (context: Context, input: Input, nothingNew: () => void) => {
    const checkIn = await mark(context, input);
    if (checkIn.alreadyMarked) nothingNew();
    return presentCheckIn(checkIn);
  };
}

export const studentRoutes = [
  route({
    call: 'GET /student/classes',
    summary: 'List the classes that you are approved in.',
    takes: classFilterInput.pick({ archived: true, termId: true }),
    role: 'student',
    answers: z.object({
      classes: z.array(
        shapes.classHeading.extend({ attendance: shapes.figures, enrollmentDate: shapes.instant }),
      ),
    }),
    async handle(context, { archived, termId }) {
      const { items } = await listOwnEnrollments(context, { status: 'approved', archived, termId });
      const figuresOf = await readFigures(context, idsOf(items));
      const classes = items.map((item) => ({
        ...presentClassHeading(item.class),
        attendance: presentFigures(figuresOf(item.id)),
        enrollmentDate: presentEnrollment(item).enrollmentDate,
      }));
      return { classes };
    },
  }),
  route({
    call: 'POST /student/classes/join',
    summary: 'Join a class, or ask to. Asking again answers with the present status.',
    role: 'student',
    takes: joinInput,
    creates: true,
    answers: shapes.message.extend({ enrollment: shapes.enrollment, class: shapes.classHeading }),
    async handle(context, input, nothingNew) {
      const { enrollment, isNew } = await joinClass(context, input);
      if (!isNew) nothingNew();
      return {
        message: joinMessage(enrollment.status),
        enrollment: presentEnrollment(enrollment),
        class: presentClassHeading(enrollment.class),
      };
    },
  }),
  route({
    call: 'GET /student/classes/:id/attendance',
    summary: 'Read your figures and history in one class, newest first.',
    role: 'student',
    answers: z.object({
      class: shapes.classHeading,
      statistics: shapes.statistics,
      subjectStatistics: shapes.statistics
        .nullable()
        .describe(
          "All of the subject's classes together, which is what the college judges. Null when this is the only one.",
        ),
      attendanceHistory: z.array(shapes.historyEntry),
    }),
    async handle(context, { id }) {
      const enrollment = await readOwnEnrollment(context, { classId: id });
      const figuresOf = await readFigures(context, idsOf([enrollment]));
      const subject = (await readOwnSubjects(context, idsOf([enrollment]))).get(enrollment.id);
      const history = await readHistory(context, { enrollmentId: enrollment.id });
      return {
        class: presentClassHeading(enrollment.class),
        statistics: presentStatistics(figuresOf(enrollment.id)),
        subjectStatistics: subject ? presentStatistics(subject) : null,
        attendanceHistory: history.items.map((entry) => presentHistoryEntry(context, entry)),
      };
    },
  }),
  route({
    call: 'POST /attendance/mark',
    summary: "Mark yourself present with a QR's link or token.",
    role: 'student',
    takes: qrInput,
    creates: true,
    answers: shapes.checkIn,
    handle: checkInBy(markByQr),
  }),
  route({
    call: 'POST /attendance/mark-code',
    summary: 'Mark yourself present with the 6-digit code.',
    role: 'student',
    takes: passCodeInput,
    creates: true,
    answers: shapes.checkIn,
    handle: checkInBy(markByPassCode),
  }),
];
