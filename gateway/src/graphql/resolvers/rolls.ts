import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  FieldResolver,
  ID,
  InputType,
  Int,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import type { RollCall } from '../../db/entities/roll-call';
import { resolveDisagreement } from '../../domain/approvals/late-changes';
import { can } from '../../domain/access/capabilities';
import { allows } from '../../domain/access/classes';
import { isLocked } from '../../domain/ledger/lock';
import { listDisagreements, readDisputedMarks } from '../../domain/rolls/disagreements';
import { decideRollRequest, listRequestedMarks, listRollRequests } from '../../domain/rolls/requests';
import { readOwnRoll, submitRoll } from '../../domain/rolls/submit';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave, ReasonArg } from '../kit/decorators';
import { DateTime, MarkMethodEnum, MarkStatusEnum, RequestStateEnum } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { ClassType, SessionType, UserType } from '../types';
import { DecisionArgs } from './requests';

@InputType({ description: 'A roll that was called. Whoever it does not name is present, or stays on leave.' })
class RollInput {
  @Has(() => String, 'A UUID of your own making. Sent again, it changes nothing.') key!: string;
  @Has(() => ID, 'The class.') classId!: string;
  @MayHave(() => ID, 'One of that day. Left out, or unknown, the start time decides.') lectureId?: string;
  @Has(() => DateTime, 'When the roll was called. In the past.') startTime!: string;
  @Has(() => DateTime, 'After the start, by 12 hours at most.') endTime!: string;
  @MayHave(() => Int, 'For a new session outside any lecture. Left out, it is 1.') periods?: number;
  @Has(() => [ID], 'Who was absent.') absentStudentIds!: string[];
  @MayHave(() => [ID], 'Who was late.') lateStudentIds?: string[];
  @MayHave(() => [ID], 'Who was excused.') excusedStudentIds?: string[];
  @MayHave(() => [ID], 'Who was present in spite of their leave.') presentStudentIds?: string[];
  @MayHave(
    () => [ID],
    'The list that was called. Anyone else is asked about. Left out, it is the whole class.',
  )
  calledStudentIds?: string[];
  @MayHave(
    () => Boolean,
    'True for a correction of an earlier roll: those whom it names have their marks by hand replaced.',
  )
  amends?: boolean;
}

@ObjectType('RollCall', { description: 'A roll that was sent in.' })
class RollCallType {
  @Has(() => ID, 'Its key.') id!: string;
  @Has(() => DateTime, 'When it arrived.') createdAt!: Date;
  @Has(() => ClassType, 'The class.') class!: ClassType;
  @Has(() => String, 'Who called it.') calledByName!: string;
  @Has(() => DateTime, 'When it was called.') startTime!: Date;
  @MayHave(() => SessionType, 'Null until it is approved, and once the session is deleted.')
  session!: SessionType | null;
  @MayHave(() => RequestStateEnum, 'Null when it needed no approval.') state!: string | null;
  @MayHave(() => String, 'A word to the professor. Null when none was given.') answer!: string | null;
  @MayHave(() => DateTime, 'Null unless it has been decided.') decidedAt!: Date | null;
  @MayHave(() => String, 'Null unless it has been decided.') decidedByName!: string | null;
}

@ObjectType({ description: 'What a request asks for one student.' })
class RequestedMark {
  @Has(() => String, "The student's name.") name!: string;
  @MayHave(() => String, 'Null when they have none.') rollNumber!: string | null;
  @Has(() => MarkStatusEnum, 'The mark.') status!: string;
}

@ObjectType('RollDisagreement', {
  description: 'Where a roll differs from what was recorded already. The record stands until it is resolved.',
})
class DisagreementType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => SessionType, 'The session.') session!: SessionType;
  @Has(() => UserType, 'The student.') student!: UserType;
  @MayHave(() => MarkStatusEnum, 'What the roll says. Null when they were not on the list that was called.')
  called!: string | null;
}

@ObjectType({ description: 'The mark that a roll disagrees with.' })
class DisputedMark {
  @Has(() => MarkStatusEnum, 'What is recorded.') status!: string;
  @Has(() => MarkMethodEnum, 'How it was made.') method!: string;
  @Has(() => DateTime, 'When.') markedAt!: Date;
}

@ArgsType()
class RollRequestArgs extends PageArgs {
  @MayHave(() => RequestStateEnum, 'Pending ones come oldest first, and any other list newest first.')
  state?: string;
}

@ArgsType()
class DisagreementArgs extends PageArgs {
  @MayHave(() => ID, 'Keeps those of one session.') sessionId?: string;
}

const RollCallConnection = connectionOf('RollCall', () => RollCallType);
const DisagreementConnection = connectionOf('RollDisagreement', () => DisagreementType);

@Resolver(() => RollCallType)
export class RollResolver {
  @FieldResolver(() => [RequestedMark], {
    description: 'Those whom a request names, in roll order. Empty when it needed no approval.',
  })
  async requestedMarks(@Ctx() scope: Scope, @Root() { id }: RollCallType) {
    return (await scope.batch(listRequestedMarks, id)).filter(({ rollId }) => rollId === id);
  }

  @FieldResolver(() => Boolean, { description: 'Whether you may approve or reject it.' })
  viewerCanDecide(@Ctx() { context }: Scope, @Root() roll: RollCall) {
    const needs = isLocked(roll.class.term, roll.startTime) ? can.overrideLock : can.approveChanges;
    return allows(context, needs, roll.class) && roll.calledById !== context.actor?.id;
  }

  @Query(() => RollCallType, {
    nullable: true,
    description: 'A roll of yours. Null until it has arrived. For professors.',
  })
  rollCall(@Ctx() { context }: Scope, @IdArg('key', 'Its key.') id: string) {
    return orNull(readOwnRoll(context, { id }));
  }

  @Query(() => RollCallConnection, {
    description: 'The rolls of your classes that needed approval. For staff.',
  })
  async rollRequests(@Ctx() { context }: Scope, @Args(() => RollRequestArgs) args: RollRequestArgs) {
    return connect(await listRollRequests(context, args));
  }

  @Action(
    "Records a roll, once for each key. It joins its lecture's session, or one that was running, and replaces no scan: see rollDisagreements. For a day that is locked, or too old to change, it becomes a request. For the class's teachers.",
    {
      session: [() => SessionType, 'Its session. Null too while it waits for approval.'],
      rollCall: [() => RollCallType, 'The roll.'],
    },
  )
  async rollSubmit(@Ctx() { context }: Scope, @Arg('input', () => RollInput) input: RollInput) {
    const rollCall = await submitRoll(context, input);
    return { rollCall, session: rollCall.session };
  }

  @Action(
    "Records a roll that was waiting, or rejects it. For admins and, unless its day is locked, the class's head.",
    {
      rollCall: [() => RollCallType, 'The roll.'],
    },
  )
  async rollRequestDecide(@Ctx() { context }: Scope, @Args(() => DecisionArgs) args: DecisionArgs) {
    return { rollCall: await decideRollRequest(context, args) };
  }
}

@Resolver(() => DisagreementType)
export class DisagreementResolver {
  @FieldResolver(() => DisputedMark, { nullable: true, description: 'Null when the student has no mark.' })
  async recorded(@Ctx() scope: Scope, @Root() { id }: DisagreementType) {
    return (await scope.batch(readDisputedMarks, id)).get(id);
  }

  @Query(() => DisagreementConnection, { description: 'Those of your classes, oldest first. For staff.' })
  async rollDisagreements(@Ctx() { context }: Scope, @Args(() => DisagreementArgs) args: DisagreementArgs) {
    return connect(await listDisagreements(context, args));
  }

  @Action('Answers a disagreement. A mark that is set by hand answers it too. For staff.', {
    session: [() => SessionType, 'The session.'],
  })
  async rollDisagreementResolve(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The disagreement.') id: string,
    @Arg('followRoll', () => Boolean, {
      description:
        'True marks the student as the roll says, or present if they were not called. False keeps the record.',
    })
    followRoll: boolean,
    @ReasonArg() reason?: string,
  ) {
    return { session: await resolveDisagreement(context, { id, followRoll, reason }) };
  }
}
