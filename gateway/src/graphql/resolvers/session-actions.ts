import { Arg, Ctx, ID, InputType, Int, Resolver } from 'type-graphql';
import {
  deleteSession,
  recordSession,
  redateSession,
  setSessionPeriods,
} from '../../domain/approvals/late-changes';
import { endSession, reopenSession } from '../../domain/sessions/end';
import { extendSession, setRotating, setTopic, updateSession } from '../../domain/sessions/manage';
import { resumeOrStartSession, startSession } from '../../domain/sessions/start';
import { Action, Has, IdArg, MayHave, OnlyArg, ReasonArg, type TypeOf } from '../kit/decorators';
import { DateTime } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { SessionType } from '../types';

@InputType({ description: "A session's times." })
class SessionInput {
  @Has(() => DateTime, 'When it begins.') startTime!: string;
  @Has(() => DateTime, 'After the start, by 12 hours at most.') endTime!: string;
  @MayHave(() => String, 'Left out, it has none.') description?: string;
  @MayHave(() => Int, 'From 1 to 12. Left out, it is 1 for a new session, and otherwise unchanged.')
  periods?: number;
}

@InputType({ description: 'A session that starts from five minutes ago to a year ahead.' })
class SessionStartInput extends SessionInput {
  @MayHave(
    () => Boolean,
    'The class remembers it. Left out, the codes are fixed, unless the college requires rotation.',
  )
  rotating?: boolean;
}

@InputType({ description: 'A lecture of the past, with its roll.' })
class SessionRecordInput extends SessionInput {
  @Has(() => [ID], 'Approved students of the class. Everyone else is absent.') presentStudentIds!: string[];
}

const saved: Record<string, [TypeOf, string]> = { session: [() => SessionType, 'The session as it now is.'] };

@Resolver()
export class SessionActionResolver {
  @Action(
    "Starts or schedules a session. The same times again give the same session. For the class's teachers.",
    saved,
  )
  sessionStart(
    @Ctx() { context }: Scope,
    @IdArg('classId', 'The class.') classId: string,
    @Arg('input', () => SessionStartInput) input: SessionStartInput,
  ) {
    return startSession(context, { ...input, classId });
  }

  @Action(
    "Gives the running session, or starts early one that is due within 15 minutes, or else starts one with the class's last settings. For its class's teachers.",
    saved,
  )
  async sessionResumeOrStart(@Ctx() { context }: Scope, @IdArg('classId', 'The class.') classId: string) {
    return { session: await resumeOrStartSession(context, { classId }) };
  }

  @Action('Records a lecture from paper, even one older than the class. For staff.', saved)
  async sessionRecord(
    @Ctx() { context }: Scope,
    @IdArg('classId', 'The class.') classId: string,
    @Arg('input', () => SessionRecordInput) input: SessionRecordInput,
    @ReasonArg() reason?: string,
  ) {
    return { session: await recordSession(context, { ...input, classId, reason }) };
  }

  @Action("Edits an open session. An unchanged start may lie in the past. For its class's teachers.", saved)
  async sessionUpdate(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The session.') id: string,
    @Arg('input', () => SessionInput) input: SessionInput,
    @OnlyArg() only?: string[],
  ) {
    return { session: await updateSession(context, { ...input, id, only }) };
  }

  @Action("Moves an open session's end later. For its class's teachers.", saved)
  async sessionExtend(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The session.') id: string,
    @Arg('minutes', () => Int) minutes: number,
  ) {
    return { session: await extendSession(context, { id, minutes }) };
  }

  @Action(
    "Switches an open session between fixed and rotating codes, which voids those shown so far. For its class's teachers.",
    saved,
  )
  async sessionSetRotating(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The session.') id: string,
    @Arg('rotating', () => Boolean) rotating: boolean,
  ) {
    return { session: await setRotating(context, { id, rotating }) };
  }

  @Action("Ends a session now. Ending it twice is fine. For its class's teachers.", saved)
  async sessionEnd(@Ctx() { context }: Scope, @IdArg('id', 'The session.') id: string) {
    return { session: await endSession(context, { id }) };
  }

  @Action(
    "Opens a session again within 15 minutes of its end, for five minutes at least. For its class's teachers.",
    saved,
  )
  async sessionReopen(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The session.') id: string,
    @Arg('insteadOf', () => ID, {
      nullable: true,
      description:
        'A session of the same class to delete. Nothing changes if anyone has marked it, or has a scan held.',
    })
    insteadOf?: string,
  ) {
    return { session: await reopenSession(context, { id, insteadOf }) };
  }

  @Action("Corrects a session's periods, even after it has ended. For staff.", saved)
  async sessionSetPeriods(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The session.') id: string,
    @Arg('periods', () => Int) periods: number,
    @ReasonArg() reason?: string,
  ) {
    return { session: await setSessionPeriods(context, { id, periods, reason }) };
  }

  @Action('Notes what was taught, which the register prints. For staff.', saved)
  async sessionSetTopic(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The session.') id: string,
    @Arg('topic', () => String, { nullable: true, description: 'Left out, it is cleared.' }) topic?: string,
  ) {
    return { session: await setTopic(context, { id, topic }) };
  }

  @Action('Moves a session that has ended, with its marks, to when it took place. For staff.', saved)
  async sessionRedate(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The session.') id: string,
    @Arg('startTime', () => DateTime, { description: 'In the past. The length stays.' }) startTime: string,
    @ReasonArg() reason?: string,
  ) {
    return { session: await redateSession(context, { id, startTime, reason }) };
  }

  @Action('Deletes a session and its marks. For staff.', {
    deletedId: [() => ID, "The session's id."],
  })
  async sessionDelete(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The session.') id: string,
    @ReasonArg() reason?: string,
  ) {
    return { deletedId: (await deleteSession(context, { id, reason })).id };
  }
}
