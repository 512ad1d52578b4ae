import { Ctx, FieldResolver, Int, Query, Resolver, Root } from 'type-graphql';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { can } from '../../domain/access/capabilities';
import { allows } from '../../domain/access/classes';
import { mayChange, mayDelete, readSubstituteDays } from '../../domain/access/substitutes';
import { isLocked } from '../../domain/ledger/lock';
import { isRunning, reopenableUntil, stateOf } from '../../domain/ledger/session-timing';
import { readOwnMarks } from '../../domain/reports/student-figures';
import { isRotating, nextChange } from '../../domain/sessions/codes';
import { qrImageOf, readSessionCodes } from '../../domain/sessions/display';
import {
  readJustEnded,
  readOwnClassIds,
  readSession,
  readSessionCounts,
  readWithHalls,
} from '../../domain/sessions/read';
import { IdArg } from '../kit/decorators';
import { DateTime, MarkStatusEnum, SessionStateEnum } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { SessionType } from '../types';

const CODE_NOTE = "For its class's teachers. Null once it has ended, and for a read-only token.";

async function ownDaysIn(scope: Scope, { class: { id } }: AttendanceSession) {
  return (await scope.batch(readSubstituteDays, id)).get(id);
}

@Resolver(() => SessionType)
export class SessionResolver {
  @FieldResolver(() => Boolean, {
    description: 'Whether you may change it while its day is locked, by giving a reason.',
  })
  viewerCanOverrideLock(@Ctx() { context }: Scope, @Root() session: AttendanceSession) {
    return allows(context, can.overrideLock, session.class);
  }
  @FieldResolver(() => SessionStateEnum, { description: 'A session that is yet to start is open too.' })
  state(@Ctx() { context }: Scope, @Root() session: AttendanceSession) {
    return stateOf(session, context.clock.now());
  }

  @FieldResolver(() => Boolean, { description: 'Whether it accepts marks at this moment.' })
  running(@Ctx() { context }: Scope, @Root() session: AttendanceSession) {
    return isRunning(session, context.clock.now());
  }

  @FieldResolver(() => Boolean, {
    description: "Whether its day is locked, so that only an admin's override changes it.",
  })
  locked(@Root() session: AttendanceSession) {
    return isLocked(session.class.term, session.startTime);
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description: 'Null while it is open, and once it is too late to reopen it.',
  })
  reopenableUntil(@Ctx() { context }: Scope, @Root() session: AttendanceSession) {
    return reopenableUntil(session, context.clock.now());
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether the QR changes every 10 seconds, and the digits every 30.',
  })
  rotating(@Root() session: AttendanceSession) {
    return isRotating(session);
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description: 'When to read the codes again. Null unless it is open and rotating.',
  })
  codesChangeAt(@Ctx() { context }: Scope, @Root() session: AttendanceSession) {
    const now = context.clock.now();
    return isRotating(session) && stateOf(session, now) === 'open' ? nextChange(now) : null;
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

  @FieldResolver(() => SessionType, {
    nullable: true,
    description:
      'The session that this one may have been started in place of: the last of its class to end, while that can be reopened. Null when there is none, or this one was scheduled. For staff.',
  })
  async justEndedSession(@Ctx() scope: Scope, @Root() { id }: AttendanceSession) {
    return (await scope.batch(readJustEnded, id)).get(id);
  }

  @FieldResolver(() => [SessionType], {
    description: 'Those of your other classes that are taught together with it, behind the same QR and code.',
  })
  async takenWith(@Ctx() scope: Scope, @Root() { id, handle, lectureStart, startTime }: AttendanceSession) {
    const halls = lectureStart ? await scope.batch(readWithHalls, id) : [];
    return halls.filter(
      (other) => other.handle === handle && other.id !== id && +other.startTime === +startTime,
    );
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether you only cover its lecture, and have no right to the rest of its class. For staff.',
  })
  async viewerOnlyCovers(@Ctx() scope: Scope, @Root() { class: { id }, lectureId }: AttendanceSession) {
    return lectureId !== null && !(await scope.batch(readOwnClassIds, id)).has(id);
  }

  @FieldResolver(() => Boolean, { description: 'False for a substitute, outside their own days. For staff.' })
  async viewerCanChange(@Ctx() scope: Scope, @Root() session: AttendanceSession) {
    const days = await ownDaysIn(scope, session);
    return allows(scope.context, can.correctAttendance, session.class) && mayChange(days, session.startTime);
  }

  @FieldResolver(() => Boolean, {
    description: 'False for a substitute, unless they took it on one of their days. For staff.',
  })
  async viewerCanDelete(@Ctx() scope: Scope, @Root() session: AttendanceSession) {
    const { context } = scope;
    const days = await ownDaysIn(scope, session);
    return (
      allows(context, can.correctAttendance, session.class) && mayDelete(days, context.actor?.id, session)
    );
  }

  @Query(() => SessionType, {
    nullable: true,
    description: 'Null when it is unknown or not yours. For staff.',
  })
  session(@Ctx() { context }: Scope, @IdArg('id', 'The session.') id: string) {
    return orNull(readSession(context, { id }));
  }
}
