import {
  autoApproveInput,
  classAssignmentInput,
  classFilterInput,
  memberInput,
  subjectInput,
} from '@haazir/schema';
import * as z from 'zod';
import type { Class } from '../../db/entities/class';
import { assignClass, deleteClass, setAutoApprove } from '../../domain/classes/manage';
import { listClasses } from '../../domain/classes/read';
import { createSubject, deleteSubject, listSubjects, updateSubject } from '../../domain/classes/subjects';
import { readCollegeTotals } from '../../domain/college/details';
import type { Context } from '../../domain/core/context';
import { notFound } from '../../domain/core/domain-error';
import { listMemberIds, readMembers } from '../../domain/people/directory';
import { createMember } from '../../domain/people/members';
import { deleteMember } from '../../domain/people/removal';
import { inParts } from '../../scheduling/in-turns';
import { LongList } from '../long-answer';
import { presentAdminClasses, presentSubject, presentUser } from '../presenters';
import { route } from '../route';
import * as shapes from '../shapes';

const oneSubject = z.object({ subject: shapes.subject });
const oneClass = z.object({ class: shapes.adminClass });

async function presentOneClass(context: Context, held: Class) {
  for await (const [presented] of presentAdminClasses(context, [held]))
    if (presented) return { class: presented };
  throw notFound('Class');
}

async function* presentMembers(context: Context, ids: string[]) {
  for (const part of inParts(ids, 500)) yield (await readMembers(context, { ids: part })).map(presentUser);
}

export const adminRoutes = [
  route({
    call: 'GET /admin/dashboard',
    summary: "Read your college's totals.",
    role: 'college_admin',
    answers: z.object({
      stats: z.record(
        z.enum(['totalProfessors', 'totalStudents', 'totalClasses', 'totalSubjects', 'totalSessions']),
        z.int(),
      ),
    }),
    async handle(context) {
      const totals = await readCollegeTotals(context);
      const stats = {
        totalProfessors: totals.professors,
        totalStudents: totals.students,
        totalClasses: totals.classes,
        totalSubjects: totals.subjects,
        totalSessions: totals.sessions,
      };
      return { stats };
    },
  }),
  route({
    call: 'GET /admin/subjects',
    summary: "List your college's subjects.",
    role: 'college_admin',
    answers: z.object({ subjects: z.array(shapes.subject) }),
    handle: async (context) => ({ subjects: (await listSubjects(context)).items.map(presentSubject) }),
  }),
  route({
    call: 'POST /admin/subjects',
    summary: 'Add a subject.',
    role: 'college_admin',
    takes: subjectInput,
    creates: true,
    answers: oneSubject,
    handle: async (context, input) => ({ subject: presentSubject(await createSubject(context, input)) }),
  }),
  route({
    call: 'PUT /admin/subjects/:id',
    summary: 'Edit a subject, and rename its classes with it.',
    role: 'college_admin',
    takes: subjectInput,
    answers: oneSubject,
    handle: async (context, input) => ({ subject: presentSubject(await updateSubject(context, input)) }),
  }),
  route({
    call: 'DELETE /admin/subjects/:id',
    summary: 'Delete a subject that has no classes.',
    role: 'college_admin',
    answers: shapes.message,
    handle: (context, input) => deleteSubject(context, input).then(() => ({ message: 'Subject deleted.' })),
  }),
  route({
    call: 'GET /admin/classes',
    summary: "List your college's classes, with their students' figures.",
    takes: classFilterInput.pick({ archived: true, termId: true }),
    role: 'college_admin',
    answers: z.object({ classes: z.array(shapes.adminClass) }),
    async handle(context, { archived, termId }) {
      const { items } = await listClasses(context, { archived, termId });
      return { classes: new LongList(presentAdminClasses(context, items)) };
    },
  }),
  route({
    call: 'POST /admin/classes',
    summary: 'Give a subject to a professor, as a new class.',
    role: 'college_admin',
    takes: classAssignmentInput,
    creates: true,
    answers: oneClass,
    handle: async (context, input) => presentOneClass(context, await assignClass(context, input)),
  }),
  route({
    call: 'PUT /admin/classes/:id',
    summary: 'Set whether a class approves students by itself.',
    role: 'college_admin',
    takes: autoApproveInput,
    answers: oneClass,
    handle: async (context, input) => presentOneClass(context, await setAutoApprove(context, input)),
  }),
  route({
    call: 'DELETE /admin/classes/:id',
    summary: 'Delete a class, with its sessions and marks.',
    role: 'college_admin',
    answers: shapes.message,
    handle: (context, input) => deleteClass(context, input).then(() => ({ message: 'Class deleted.' })),
  }),
  route({
    call: 'GET /admin/users',
    summary: "List your college's professors and students.",
    role: 'college_admin',
    answers: z.object({ users: z.array(shapes.user) }),
    handle: async (context) => ({
      users: new LongList(presentMembers(context, await listMemberIds(context))),
    }),
  }),
  route({
    call: 'POST /admin/users',
    summary: 'Add a professor or a student.',
    role: 'college_admin',
    takes: memberInput,
    creates: true,
    answers: z.object({ user: shapes.user }),
    handle: async (context, input) => ({ user: presentUser(await createMember(context, input)) }),
  }),
  route({
    call: 'DELETE /admin/users/:id',
    summary: 'Delete a professor who has no classes, or a student with their marks.',
    role: 'college_admin',
    answers: shapes.message,
    handle: (context, input) => deleteMember(context, input).then(() => ({ message: 'User deleted.' })),
  }),
];
