import { Arg, Args, Ctx, FieldResolver, ID, InputType, ObjectType, Resolver, Root } from 'type-graphql';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { clearMarks, setMarks } from '../../domain/approvals/late-changes';
import { drawSpotCheck, readRoster } from '../../domain/sessions/roster';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave, ReasonArg } from '../kit/decorators';
import { DateTime, DoubtEnum, MarkMethodEnum, MarkStatusEnum, OutcomeEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { EnrollmentType, SessionType, UserType } from '../types';

@ObjectType('Mark', { description: 'What is recorded for one student in one session.' })
class MarkType {
  @Has(() => MarkStatusEnum, 'What is recorded.') status!: string;
  @Has(() => Boolean, 'Whether it counts as attended.') attended!: boolean;
  @Has(() => MarkMethodEnum, 'How it got its present status.') method!: string;
  @Has(() => DateTime, 'When it got its present status.') markedAt!: Date;
  @Has(() => Boolean, 'Whether the browser that made it marked another student in this session too.')
  sharedDevice!: boolean;
}

@ObjectType('RollEntry', { description: "One student on a session's roll." })
export class RollEntryType {
  @Has(() => UserType, 'The student.') student!: UserType;
  @Has(() => EnrollmentType, 'Their place in the class.') enrollment!: EnrollmentType;
  @MayHave(() => MarkType, 'Null when there is none.') mark!: MarkType | null;
  @MayHave(
    () => OutcomeEnum,
    'What the register shows: the mark, or else leave, or else absent. Null when the session does not count for this student, or has not started.',
  )
  outcome!: string | null;
  @MayHave(() => DoubtEnum, 'Why their scan is in doubt. Null when it is not, or they made none.') doubt!:
    | string
    | null;
  @Has(() => Boolean, "Whether their scan waits for the professor's tap. Any mark by hand answers it.")
  isHeld!: boolean;
}

@InputType({ description: 'One status for some students of a session.' })
class MarksInput {
  @Has(() => [ID], 'Approved students of the class. Nobody else is changed.') studentIds!: string[];
  @Has(() => MarkStatusEnum, 'What to record.') status!: string;
}

const RollConnection = connectionOf('RollEntry', () => RollEntryType);

@Resolver(() => SessionType)
export class RosterResolver {
  @FieldResolver(() => RollConnection, {
    complexity: 300,
    description: "The class's students, and those who were on its day, in roll order. For staff.",
  })
  async roll(
    @Ctx() { context }: Scope,
    @Root() { id }: AttendanceSession,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return connect(await readRoster(context, { ...page, sessionId: id }));
  }

  @FieldResolver(() => [RollEntryType], {
    complexity: 300,
    description:
      'Five who are marked present, drawn afresh each time, those whose browser is shared or in doubt first. For staff.',
  })
  spotCheck(@Ctx() { context }: Scope, @Root() { id }: AttendanceSession) {
    return drawSpotCheck(context, { sessionId: id });
  }

  @Action(
    "Sets marks by hand, during or after a session. A student's scan never overrides them. For staff.",
    {
      session: [() => SessionType, 'The session.'],
    },
  )
  async marksSet(
    @Ctx() { context }: Scope,
    @IdArg('sessionId', 'The session.') sessionId: string,
    @Arg('input', () => MarksInput) input: MarksInput,
    @ReasonArg() reason?: string,
  ) {
    return { session: await setMarks(context, { ...input, sessionId, reason }) };
  }

  @Action(
    "Takes back marks made by hand. A student's own scan, from before or since, then counts. For staff.",
    {
      session: [() => SessionType, 'The session.'],
    },
  )
  async marksClear(
    @Ctx() { context }: Scope,
    @IdArg('sessionId', 'The session.') sessionId: string,
    @Arg('studentIds', () => [ID], { description: 'Approved students of the class.' }) studentIds: string[],
    @ReasonArg() reason?: string,
  ) {
    return { session: await clearMarks(context, { sessionId, studentIds, reason }) };
  }
}
