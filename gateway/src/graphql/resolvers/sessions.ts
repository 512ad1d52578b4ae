import {
  Arg,
  Ctx,
  FieldResolver,
  ID,
  InputType,
  Int,
  Query,
  Resolver,
  Root,
  Subscription,
} from 'type-graphql';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { setMarks } from '../../domain/attendance/by-hand';
import { readOwnMarks } from '../../domain/attendance/figures';
import { qrImageOf, readSessionCodes } from '../../domain/sessions/display';
import { deleteSession, endSession, startSession, updateSession } from '../../domain/sessions/manage';
import { followMarks, readSession, readSessionCounts } from '../../domain/sessions/read';
import { isRunning, stateOf } from '../../domain/sessions/timing';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { follow } from '../kit/feed';
import { DateTime, MarkStatusEnum, SessionStateEnum } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { SessionType } from '../types';

@InputType({ description: "A session's times." })
class SessionInput {
  @Has(() => DateTime, 'From five minutes ago to a year ahead.') startTime!: string;
  @Has(() => DateTime, 'After the start, by 12 hours at most.') endTime!: string;
  @MayHave(() => String, 'Left out, it has none.') description?: string;
}

@InputType({ description: 'One status for some students of a session.' })
class MarksInput {
  @Has(() => [ID], 'Approved students of the class. Nobody else is changed.') studentIds!: string[];
  @Has(() => MarkStatusEnum, 'What to record.') status!: string;
  @MayHave(() => String, 'Kept in the audit trail.') reason?: string;
}

const CODE_NOTE = 'For its professor. Null once it has ended, and for a read-only token.';

@Resolver(() => SessionType)
export class SessionResolver {
  @FieldResolver(() => SessionStateEnum, { description: 'A session that is yet to start is open too.' })
  state(@Ctx() { context }: Scope, @Root() session: AttendanceSession) {
    return stateOf(session, context.clock.now());
  }

  @FieldResolver(() => Boolean, { description: 'Whether it accepts marks at this moment.' })
  running(@Ctx() { context }: Scope, @Root() session: AttendanceSession) {
    return isRunning(session, context.clock.now());
  }

  @FieldResolver(() => String, { nullable: true, description: `Six digits. ${CODE_NOTE}` })
  async passCode(@Ctx() scope: Scope, @Root() { id }: AttendanceSession) {
    return (await scope.batch(readSessionCodes, id)).get(id)?.passCode;
  }

  @FieldResolver(() => String, { nullable: true, description: `The link that the QR holds. ${CODE_NOTE}` })
  async qrLink(@Ctx() scope: Scope, @Root() { id }: AttendanceSession) {
    return (await scope.batch(readSessionCodes, id)).get(id)?.qrLink;
  }

  @FieldResolver(() => String, { nullable: true, description: `The QR, as a PNG data URL. ${CODE_NOTE}` })
  async qrImage(@Ctx() scope: Scope, @Root() { id }: AttendanceSession) {
    const codes = (await scope.batch(readSessionCodes, id)).get(id);
    return codes && qrImageOf(codes);
  }

  @FieldResolver(() => Int, { description: 'How many are marked present or late. For staff.' })
  async presentCount(@Ctx() scope: Scope, @Root() { id }: AttendanceSession) {
    return (await scope.row(readSessionCounts, id)).present;
  }

  @FieldResolver(() => Int, { description: 'How many marks deleting the session would remove. For staff.' })
  async markCount(@Ctx() scope: Scope, @Root() { id }: AttendanceSession) {
    return (await scope.row(readSessionCounts, id)).marks;
  }

  @FieldResolver(() => MarkStatusEnum, {
    nullable: true,
    description: 'Your own mark. Null when you have none. For students.',
  })
  async myMark(@Ctx() scope: Scope, @Root() { id }: AttendanceSession) {
    return (await scope.batch(readOwnMarks, id)).get(id)?.status;
  }

  @Query(() => SessionType, {
    nullable: true,
    description: 'Null when it is unknown or not yours. For staff.',
  })
  session(@Ctx() { context }: Scope, @IdArg('id', 'The session.') id: string) {
    return orNull(readSession(context, { id }));
  }

  @Action(
    "Starts or schedules a session. The same times again give the same session. For the class's professor.",
    {
      session: [() => SessionType, 'The open session.'],
    },
  )
  sessionStart(
    @Ctx() { context }: Scope,
    @IdArg('classId', 'The class.') classId: string,
    @Arg('input', () => SessionInput) input: SessionInput,
  ) {
    return startSession(context, { ...input, classId });
  }

  @Action('Edits an open session. An unchanged start may lie in the past. For its professor.', {
    session: [() => SessionType, 'As saved.'],
  })
  async sessionUpdate(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The session.') id: string,
    @Arg('input', () => SessionInput) input: SessionInput,
  ) {
    return { session: await updateSession(context, { ...input, id }) };
  }

  @Action('Ends a session now. Ending it twice is fine. For its professor.', {
    session: [() => SessionType, 'Now ended.'],
  })
  async sessionEnd(@Ctx() { context }: Scope, @IdArg('id', 'The session.') id: string) {
    return { session: await endSession(context, { id }) };
  }

  @Action('Deletes a session and its marks. For its professor.', {
    deletedId: [() => ID, "The session's id."],
  })
  async sessionDelete(@Ctx() { context }: Scope, @IdArg('id', 'The session.') id: string) {
    return { deletedId: (await deleteSession(context, { id })).id };
  }

  @Action(
    "Sets marks by hand, during or after a session. A student's scan never overrides them. For its professor.",
    {
      session: [() => SessionType, 'The session.'],
    },
  )
  async marksSet(
    @Ctx() { context }: Scope,
    @IdArg('sessionId', 'The session.') sessionId: string,
    @Arg('input', () => MarksInput) input: MarksInput,
  ) {
    return { session: await setMarks(context, { ...input, sessionId }) };
  }

  @Subscription(() => SessionType, {
    description:
      'Gives the session whenever its marks change, at most four times a second for each gateway. For staff.',
    subscribe: ({ context, args }: { context: Scope; args: { sessionId: string } }) =>
      follow(context, (fresh) => followMarks(fresh, { id: args.sessionId })),
  })
  attendanceMarked(@Ctx() { context }: Scope, @IdArg('sessionId', 'The session.') id: string) {
    return readSession(context, { id });
  }
}
