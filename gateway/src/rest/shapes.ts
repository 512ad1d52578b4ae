import {
  ENROLLMENT_STATUSES,
  IMPORT_OUTCOMES,
  OUTCOMES,
  ROLES,
  SESSION_STATES,
  STANDINGS,
} from '@haazir/schema';
import * as z from 'zod';

// What REST answers look like. Presenters are typed by these, and the OpenAPI document is made from them.

export const instant = z.iso.datetime();
const identified = z.object({ id: z.string(), _id: z.string() });

export const message = z.object({ message: z.string() });
export const college = identified.extend({ name: z.string() });

export const person = identified.extend({
  name: z.string(),
  email: z.string(),
  rollNumber: z.string().nullable(),
  collegeName: z.string().nullable(),
});

export const user = person.extend({
  role: z.enum(ROLES),
  collegeId: z.string().nullable(),
  confirmed: z.boolean(),
  deactivated: z.boolean(),
  department: z.string().nullable(),
  batch: z.int().nullable(),
  section: z.string().nullable(),
  group: z.string().nullable(),
  createdAt: instant,
});

export const subject = identified.extend({
  name: z.string(),
  code: z.string(),
  description: z.string().nullable(),
  credits: z.number(),
  createdAt: instant,
});

export const figures = z.object({ attendedSessions: z.int(), totalSessions: z.int(), percentage: z.int() });

export const statistics = figures.extend({
  requiredPercentage: z.int(),
  standing: z.enum(STANDINGS),
  canMiss: z.int().describe('0 when none can be missed.'),
  mustAttend: z.int().nullable().describe('0 when the requirement is met. Null when it cannot be reached.'),
  asOf: instant,
});

export const classHeading = identified.extend({
  subjectName: z.string(),
  subjectCode: z.string(),
  name: z.string().describe('The subject name, with the label.'),
  section: z.string().nullable(),
  group: z.string().nullable(),
  archived: z.boolean(),
  termId: z.string().nullable().describe('Null for a class with no college.'),
  collegeName: z.string(),
});

export const staffClass = classHeading.extend({
  autoApprove: z.boolean(),
  joinCode: z.string(),
  createdAt: instant,
});

export const adminClass = staffClass.extend({
  subjectId: z.string().nullable(),
  professorId: z.string(),
  professorName: z.string(),
  professorEmail: z.string(),
  totalEnrollments: z.int(),
  totalSessions: z.int(),
  enrolledStudents: z.array(person.extend(figures.shape)),
});

export const enrollment = identified.extend({
  status: z.enum(ENROLLMENT_STATUSES),
  createdAt: instant,
  enrollmentDate: instant,
  student: person,
});

export const session = identified.extend({
  classId: z.string(),
  takenByName: z.string().nullable(),
  periods: z.int(),
  startTime: instant,
  endTime: instant,
  description: z.string().nullable(),
  state: z.enum(SESSION_STATES),
  rotating: z.boolean().describe('When true, the codes here are those of this moment.'),
  passCode: z.string().nullable().describe('Null once the session has ended, and for a read-only token.'),
  qrImageBase64: z.string().nullable().describe('A PNG data URL. Null when passCode is.'),
  qrLink: z.string().nullable().describe('What the QR holds. Null when passCode is.'),
});

export const historyEntry = z.object({
  sessionId: z.string(),
  startTime: instant,
  endTime: instant,
  state: z.enum(SESSION_STATES),
  attended: z.boolean().describe('Whether it counts as attended, by a mark or by leave.'),
  counted: z.boolean().describe('False when it is in neither attended nor total.'),
  outcome: z.enum(OUTCOMES),
  weight: z.int().describe('How many times it counts.'),
  markedAt: instant.optional(),
});

export const checkIn = message.extend({
  alreadyMarked: z.boolean(),
  markedAt: instant,
  sessionId: z.string(),
  class: identified.extend({ name: z.string(), subjectName: z.string(), subjectCode: z.string() }),
});

const cell = z.string().nullable();

function imported<Fields extends z.ZodRawShape>(fields: Fields) {
  return z.object({
    rows: z.array(
      z.object({
        line: z.int(),
        tab: z.string().optional().describe('Given only when several tabs were read.'),
        ...fields,
        outcome: z.enum(IMPORT_OUTCOMES),
        reason: cell,
        changes: z
          .array(z.object({ field: z.string(), before: cell, after: cell }))
          .optional()
          .describe('Given only for an update.'),
      }),
    ),
    warnings: z.array(z.string()).describe('Sentences about the file as a whole.'),
    headings: z.array(z.string()).describe("The first table's own column headings."),
    columns: z.record(z.string(), z.int()).describe('The column, from 0, that each field was read from.'),
    tabs: z
      .array(z.object({ name: z.string(), read: z.boolean() }))
      .describe("A workbook's tabs that have anything in them."),
    encoding: cell.describe('Null for a workbook.'),
    isRegister: z.boolean().optional().describe('Of figures: whether the sheet is of students by dates.'),
    skippedFile: z
      .string()
      .optional()
      .describe('With `skippedFile=true`: a workbook of the skipped rows, in base64.'),
  });
}

export const importedPeople = imported({
  name: cell,
  email: cell,
  rollNumber: cell,
  role: cell,
  placement: cell,
});
export const importedClasses = imported({
  subjectCode: cell,
  subjectName: cell,
  label: cell,
  professor: cell,
  rollNumber: cell,
});
export const importedDuties = imported({ person: cell, duty: cell });
export const importedFigures = imported({
  rollNumber: cell,
  name: cell,
  className: cell,
  subject: z.string().optional().describe('What the sheet calls the subject, when no class was found.'),
  held: z.int().nullable(),
  attended: z.int().nullable(),
  asOf: cell,
});

export const importedSlots = imported({
  day: cell,
  starts: cell,
  ends: cell,
  text: cell,
  className: cell,
  room: cell,
}).extend({
  matches: z
    .array(
      z.object({
        text: z.string(),
        classIds: z.array(z.string()).nullable(),
        likelyIds: z.array(z.string()),
      }),
    )
    .optional()
    .describe(
      'Texts that did not match a class by themselves. Answer one with the mutation `timetableMatchSet`.',
    ),
  ended: z.int().optional().describe('With `replace=true`: how many slots end.'),
});
