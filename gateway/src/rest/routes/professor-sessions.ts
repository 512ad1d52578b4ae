import { sessionInput, sessionStartInput } from '@haazir/schema';
import * as z from 'zod';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { readClass } from '../../domain/classes/read';
import type { Context } from '../../domain/core/context';
import { deleteSession } from '../../domain/approvals/late-changes';
import { endSession } from '../../domain/sessions/end';
import { updateSession } from '../../domain/sessions/manage';
import { listOpenSessions, listSessions } from '../../domain/sessions/read';
import { startSession } from '../../domain/sessions/start';
import { sessionPresenter } from '../presenters';
import { route } from '../route';
import * as shapes from '../shapes';

const oneSession = z.object({ session: shapes.session });
const manySessions = z.object({ sessions: z.array(shapes.session) });

async function presentOne(context: Context, session: AttendanceSession) {
  const present = await sessionPresenter(context, [session]);
  return { session: await present(session) };
}

async function presentMany(context: Context, sessions: AttendanceSession[]) {
  return { sessions: await Promise.all(sessions.map(await sessionPresenter(context, sessions))) };
}

export const professorSessionRoutes = [
  route({
    call: 'GET /prof/classes/:id/sessions',
    summary: "List a class's open sessions: running first, then the soonest.",
    role: 'professor',
    answers: manySessions,
    async handle(context, { id }) {
      await readClass(context, { id });
      return presentMany(context, await listOpenSessions(context, { ids: [id] }));
    },
  }),
  route({
    call: 'GET /prof/classes/:id/all-sessions',
    summary: "List all of a class's sessions, newest first.",
    role: 'professor',
    answers: manySessions,
    async handle(context, { id }) {
      await readClass(context, { id });
      return presentMany(context, (await listSessions(context, { classId: id })).items);
    },
  }),
  route({
    call: 'POST /prof/classes/:id/sessions',
    summary: 'Start or schedule a session. Sending the same times again gives the same session.',
    role: 'professor',
    takes: sessionStartInput,
    creates: true,
    answers: oneSession,
    async handle(context, input, nothingNew) {
      const { session, isNew } = await startSession(context, { ...input, classId: input.id });
      if (!isNew) nothingNew();
      return presentOne(context, session);
    },
  }),
  route({
    call: 'POST /prof/sessions/:id/end',
    summary: 'End a session now.',
    role: 'professor',
    answers: oneSession,
    handle: async (context, input) => presentOne(context, await endSession(context, input)),
  }),
  route({
    call: 'PUT /prof/sessions/:id',
    summary: 'Edit an open session.',
    role: 'professor',
    takes: sessionInput,
    answers: oneSession,
    handle: async (context, input) => presentOne(context, await updateSession(context, input)),
  }),
  route({
    call: 'DELETE /prof/sessions/:id',
    summary: 'Delete a session and its marks.',
    role: 'professor',
    answers: shapes.message,
    handle: (context, input) => deleteSession(context, input).then(() => ({ message: 'Session deleted.' })),
  }),
];
