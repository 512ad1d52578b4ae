import { BROUGHT_FORWARD_LEFT_OUT, classFilterInput, classInput, dateRangeInput } from '@haazir/schema';
import * as z from 'zod';
import { createClass, updateClass } from '../../domain/classes/manage';
import { listClasses, readClass } from '../../domain/classes/read';
import { todayOf } from '../../domain/core/context';
import { approveEnrollment, rejectEnrollment } from '../../domain/enrollments/decide';
import { listEnrollments } from '../../domain/enrollments/read';
import { readClassReport } from '../../domain/reports/class-report';
import { readFigures } from '../../domain/reports/student-figures';
import { CSV_TYPE, toCsv } from '../../sheets/write/csv';
import { reportTable } from '../files/report-sheets';
import {
  idsOf,
  presentClassHeading,
  presentEnrollment,
  presentFigures,
  presentListedStudent,
  presentStaffClass,
} from '../presenters';
import { type Route, route } from '../route';
import * as shapes from '../shapes';

const oneClass = z.object({ class: shapes.staffClass });

export const professorClassRoutes: Route[] = [
  route({
    call: 'GET /prof/classes',
    summary: 'List your classes, newest first.',
    takes: classFilterInput.pick({ archived: true, termId: true }),
    role: 'professor',
    answers: z.object({ classes: z.array(shapes.staffClass) }),
    handle: async (context, { archived, termId }) => ({
      classes: (await listClasses(context, { archived, termId })).items.map(presentStaffClass),
    }),
  }),
  route({
    call: 'POST /prof/classes',
    summary: 'Create a class.',
    role: 'professor',
    takes: classInput,
    creates: true,
    answers: oneClass,
    handle: async (context, input) => ({ class: presentStaffClass(await createClass(context, input)) }),
  }),
  route({
    call: 'PUT /prof/classes/:id',
    summary: 'Edit a class.',
    role: 'professor',
    takes: classInput,
    answers: oneClass,
    handle: async (context, input) => ({ class: presentStaffClass(await updateClass(context, input)) }),
  }),
  route({
    call: 'GET /prof/classes/:id/enrollments',
    summary: "List a class's pending and approved students.",
    role: 'professor',
    answers: oneClass.extend({
      enrollments: z.array(shapes.enrollment.extend({ attendance: shapes.figures })),
    }),
    async handle(context, { id }) {
      const taught = await readClass(context, { id });
      const { items } = await listEnrollments(context, { classId: id });
      const figuresOf = await readFigures(context, idsOf(items));
      const enrollments = items.map((item) => ({
        ...presentEnrollment(item),
        attendance: presentFigures(figuresOf(item.id)),
      }));
      return { class: presentStaffClass(taught), enrollments };
    },
  }),
  route({
    call: 'POST /prof/enrollments/:id/approve',
    summary: 'Approve a request to join.',
    role: 'professor',
    answers: z.object({ enrollment: shapes.enrollment }),
    handle: async (context, input) => ({
      enrollment: presentEnrollment(await approveEnrollment(context, input)),
    }),
  }),
  route({
    call: 'POST /prof/enrollments/:id/reject',
    summary: 'Reject a request to join. The student may ask again.',
    role: 'professor',
    answers: shapes.message,
    handle: (context, input) =>
      rejectEnrollment(context, input).then(() => ({ message: 'Enrollment rejected.' })),
  }),
  route({
    call: 'GET /prof/classes/:id/attendance',
    summary: "Read a class's attendance report.",
    role: 'professor',
    takes: dateRangeInput,
    answers: z.object({
      class: shapes.classHeading,
      notes: z.array(z.string()).describe('What the figures leave out.'),
      dateRange: z.object({ from: z.iso.date().nullable(), to: z.iso.date().nullable() }),
      summary: z.array(z.object({ student: shapes.person, statistics: shapes.figures })),
    }),
    async handle(context, { id, from, to }) {
      const report = await readClassReport(context, { classId: id, from, to });
      return {
        class: presentClassHeading(report.class),
        notes: report.overall.broughtForwardLeftOut ? [BROUGHT_FORWARD_LEFT_OUT] : [],
        dateRange: { from: report.from ?? null, to: report.to ?? null },
        summary: report.rows.items.map(({ student, figures }) => ({
          student: presentListedStudent(student),
          statistics: presentFigures(figures),
        })),
      };
    },
  }),
  {
    call: 'GET /prof/classes/:id/export.csv',
    summary: "Download a class's attendance report.",
    role: 'professor',
    takes: dateRangeInput,
    contentType: CSV_TYPE,
    async download(context, { id, from, to }) {
      const report = await readClassReport(context, { classId: id, from, to });
      return {
        fileName: `attendance-${report.class.subjectCode}-${todayOf(context)}.csv`,
        content: toCsv(reportTable(report)),
      };
    },
  },
];
