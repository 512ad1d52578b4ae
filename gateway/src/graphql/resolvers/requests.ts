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
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { decideCorrection } from '../../domain/approvals/late-changes';
import {
  listCorrections,
  readCorrectionOutcomes,
  readOwnCorrections,
  requestCorrection,
  withdrawCorrection,
} from '../../domain/requests/corrections';
import { requestByKeptScan } from '../../domain/requests/kept-scans';
import { listLeave, listLeaveColleges, requestLeave, withdrawLeave } from '../../domain/requests/leave';
import { decideLeave, grantLeave, shortenLeave } from '../../domain/requests/leave-decisions';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave, OVERRIDE_NOTE, ReasonArg, type TypeOf } from '../kit/decorators';
import { DateTime, LeaveKindEnum, OutcomeEnum, RequestStateEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { CollegeType, SessionType, UserType } from '../types';

@ObjectType('StudentRequest')
class RequestType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => DateTime, 'When it was made.') createdAt!: Date;
  @Has(() => UserType, 'Whose it is.') student!: UserType;
  @Has(() => String, 'Why it was asked for, or granted.') details!: string;
  @Has(() => RequestStateEnum, 'Where it stands.') state!: string;
  @MayHave(() => String, 'A word to the student. Null when none was given.') answer!: string | null;
  @MayHave(() => DateTime, 'Null while it is pending.') decidedAt!: Date | null;
  @MayHave(() => String, 'Null while it is pending.') decidedByName!: string | null;
}

@ObjectType('LeaveRequest', {
  description: "Once approved, it covers the sessions of all the college's classes that start within it.",
})
export class LeaveType extends RequestType {
  @Has(() => CollegeType, 'Who decides it.') college!: CollegeType;
  @Has(() => LeaveKindEnum, "Its effect is the college's to set.") kind!: string;
  @Has(() => DateTime, 'A session that starts at this moment is covered.') startTime!: Date;
  @Has(() => DateTime, 'A session that starts at this moment is not.') endTime!: Date;
}

@ObjectType('CorrectionRequest', { description: 'A student\'s "I was there".' })
class CorrectionType extends RequestType {
  @Has(() => SessionType, 'The session.') session!: SessionType;
  @MayHave(
    () => DateTime,
    "When they scanned its QR with no signal, by their phone's word. Null when they did not.",
  )
  scannedAt!: Date | null;
}

@InputType('LeaveFields')
class LeaveFields {
  @Has(() => LeaveKindEnum, 'The kind of leave.') kind!: string;
  @Has(() => DateTime, 'When it begins.') startTime!: string;
  @Has(() => DateTime, 'After the start, by a year at most.') endTime!: string;
  @Has(() => String, 'What it is for.') details!: string;
}

@InputType({ description: 'Leave that a student asks for.' })
class LeaveRequestInput extends LeaveFields {
  @MayHave(() => ID, 'One of leaveColleges. Left out, your own, or the only one.') collegeId?: string;
}

@InputType({ description: 'Leave for a team.' })
class LeaveGrantInput extends LeaveFields {
  @Has(() => [String], 'Confirmed students of your college.') rollNumbers!: string[];
}

@ArgsType()
class RequestArgs extends PageArgs {
  @MayHave(() => RequestStateEnum, 'Pending ones come oldest first, and any other list newest first.')
  state?: string;
  @MayHave(() => ID, 'Keeps those of one term.') termId?: string;
  @MayHave(() => ID, "Keeps one student's.") studentId?: string;
}

@ArgsType()
class LeaveArgs extends RequestArgs {
  @MayHave(() => String, "Part of a student's name or roll number. For staff.") search?: string;
  @MayHave(() => Boolean, 'Keeps those that wait for you.') atMyDesk?: boolean;
}

@ArgsType()
export class DecisionArgs {
  @Has(() => ID, 'The request.') id!: string;
  @Has(() => Boolean, 'False rejects it.') approve!: boolean;
  @MayHave(() => String, 'Shown to the student.') answer?: string;
  @MayHave(() => String, OVERRIDE_NOTE) reason?: string;
}

export const LeaveConnection = connectionOf('LeaveRequest', () => LeaveType);
const CorrectionConnection = connectionOf('CorrectionRequest', () => CorrectionType);
const leave: Record<string, [TypeOf, string]> = { leaveRequest: [() => LeaveType, 'The request.'] };
const correction: Record<string, [TypeOf, string]> = {
  correctionRequest: [() => CorrectionType, 'The request.'],
};
const withdrawn: Record<string, [TypeOf, string]> = { deletedId: [() => ID, "The request's id."] };

@Resolver(() => CorrectionType)
export class CorrectionResolver {
  @FieldResolver(() => OutcomeEnum, {
    nullable: true,
    description: 'What the register shows now. Null when the session no longer counts for the student.',
  })
  async outcome(@Ctx() scope: Scope, @Root() { id }: CorrectionType) {
    return (await scope.batch(readCorrectionOutcomes, id)).get(id)?.outcome;
  }
}

@Resolver(() => SessionType)
export class RequestResolver {
  @FieldResolver(() => CorrectionType, {
    nullable: true,
    description: 'Your own request about it. Null when you have made none. For students.',
  })
  async myCorrectionRequest(@Ctx() scope: Scope, @Root() { id }: AttendanceSession) {
    return (await scope.batch(readOwnCorrections, id)).get(id);
  }

  @Query(() => LeaveConnection, { description: "A student's own, or those of the students in your care." })
  async leaveRequests(@Ctx() { context }: Scope, @Args(() => LeaveArgs) args: LeaveArgs) {
    return connect(await listLeave(context, args));
  }

  @Query(() => [CollegeType], { description: 'The colleges that you can ask for leave. For students.' })
  leaveColleges(@Ctx() { context }: Scope) {
    return listLeaveColleges(context);
  }

  @Query(() => CorrectionConnection, {
    description: "A student's own, or those of the students in your current classes.",
  })
  async correctionRequests(@Ctx() { context }: Scope, @Args(() => RequestArgs) args: RequestArgs) {
    return connect(await listCorrections(context, args));
  }

  @Action('Asks for leave. Asking again for what is still pending replaces its details. For students.', leave)
  async leaveRequestCreate(
    @Ctx() { context }: Scope,
    @Arg('input', () => LeaveRequestInput) input: LeaveRequestInput,
  ) {
    return { leaveRequest: await requestLeave(context, input) };
  }

  @Action('Deletes a pending request of yours. For students.', withdrawn)
  leaveRequestWithdraw(@Ctx() { context }: Scope, @IdArg('id', 'The request.') id: string) {
    return withdrawLeave(context, { id }).then(() => ({ deletedId: id }));
  }

  @Action(
    "Approves or rejects leave at your step. An admin's decision is the last at any step, and can change an earlier one.",
    leave,
  )
  async leaveRequestDecide(@Ctx() { context }: Scope, @Args(() => DecisionArgs) args: DecisionArgs) {
    return { leaveRequest: await decideLeave(context, args) };
  }

  @Action('Ends approved leave sooner. For admins and the office.', leave)
  async leaveRequestShorten(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The request.') id: string,
    @Arg('endTime', () => DateTime, {
      description: 'A session that starts at this moment is no longer covered.',
    })
    endTime: string,
    @ReasonArg() reason?: string,
  ) {
    return { leaveRequest: await shortenLeave(context, { id, endTime, reason }) };
  }

  @Action('Gives many students one leave, approved at once. For admins and the office.', {
    grantedCount: [() => Int, 'How many did not have it already.'],
    notFound: [() => [String], "The roll numbers that are no confirmed student's."],
  })
  leaveGrant(
    @Ctx() { context }: Scope,
    @Arg('input', () => LeaveGrantInput) input: LeaveGrantInput,
    @ReasonArg() reason?: string,
  ) {
    return grantLeave(context, { ...input, reason });
  }

  @Action(
    'Says that you were at a session. Asking again rewords the same request, and puts it back in the queue if it was refused. For students.',
    correction,
  )
  async correctionRequestCreate(
    @Ctx() { context }: Scope,
    @IdArg('sessionId', 'The session.') sessionId: string,
    @Arg('details', () => String) details: string,
  ) {
    return { correctionRequest: await requestCorrection(context, { sessionId, details }) };
  }

  @Action(
    'Sends a scan that was made with no signal. It becomes a request, and never a mark. For students.',
    { correctionRequest: [() => CorrectionType, 'The request. Null too when you are marked already.'] },
  )
  async correctionRequestCreateByScan(
    @Ctx() { context }: Scope,
    @Arg('qrToken', () => String, { description: "The QR's link, or its bare token." }) qrToken: string,
    @Arg('scannedAt', () => DateTime, { description: "By the server's clock." }) scannedAt: string,
  ) {
    return { correctionRequest: await requestByKeptScan(context, { qrToken, scannedAt }) };
  }

  @Action('Deletes a pending request of yours. For students.', withdrawn)
  correctionRequestWithdraw(@Ctx() { context }: Scope, @IdArg('id', 'The request.') id: string) {
    return withdrawCorrection(context, { id }).then(() => ({ deletedId: id }));
  }

  @Action('Approves a request, which marks the student present, or rejects it. For staff.', correction)
  async correctionRequestDecide(@Ctx() { context }: Scope, @Args(() => DecisionArgs) args: DecisionArgs) {
    return { correctionRequest: await decideCorrection(context, args) };
  }
}
