import type { Desk, LeaveKind } from '@haazir/schema';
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
import type { ChangeRequest } from '../../db/entities/change-request';
import { can } from '../../domain/access/capabilities';
import { allows } from '../../domain/access/classes';
import { decideChangeRequest, listChangeRequests } from '../../domain/approvals/change-requests';
import { readApprovalRules, setApprovalRules } from '../../domain/college/approval-rules';
import { isLocked } from '../../domain/ledger/lock';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, MayHave } from '../kit/decorators';
import { DateTime, DeskEnum, LeaveKindEnum, RequestStateEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType, UserType } from '../types';
import { DecisionArgs } from './requests';

@ObjectType('LeaveRoute', { description: 'The way that one kind of leave takes.' })
@InputType('LeaveRouteInput', { description: 'The way that one kind of leave is to take.' })
class LeaveRoute {
  @Has(() => LeaveKindEnum, 'The kind.') kind!: LeaveKind;
  @Has(() => [DeskEnum], 'Up to three, in order. With none, an admin decides.') steps!: Desk[];
  @MayHave(() => Int, 'For how long after its last day it can be asked for. Null for any time.')
  applyWithinDays?: number;
}

const WINDOW =
  'For how many days after its own a professor may change a session without approval. Null for any number.';
const OFFICE_ONLY = 'Whether professors are kept from creating classes.';

@ObjectType({ description: 'Who must approve what, in a college.' })
class ApprovalRules {
  @Has(() => ID, "The college's id.") id!: string;
  @MayHave(() => Int, WINDOW) changeWithinDays!: number | null;
  @Has(() => Boolean, OFFICE_ONLY) onlyOfficeCreatesClasses!: boolean;
  @Has(() => [LeaveRoute], 'One for each kind of leave.') leaveRoutes!: LeaveRoute[];
}

@InputType({ description: 'All of the approval rules.' })
class ApprovalRulesInput {
  @MayHave(() => Int, WINDOW) changeWithinDays?: number;
  @Has(() => Boolean, OFFICE_ONLY) onlyOfficeCreatesClasses!: boolean;
  @Has(() => [LeaveRoute], 'A kind that is left out has no steps and no deadline.')
  leaveRoutes!: LeaveRoute[];
}

@ObjectType('ChangeRequest', {
  description:
    "A professor's change to a session that was too old for it. The call that made it answered APPROVAL_NEEDED.",
})
class ChangeRequestType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => DateTime, 'When it was made.') createdAt!: Date;
  @Has(() => ClassType, 'The class.') class!: ClassType;
  @Has(() => UserType, 'The professor.') askedBy!: UserType;
  @Has(() => String, 'What would change, in words.') summary!: string;
  @MayHave(() => String, "The professor's. Null when none was given.") reason!: string | null;
  @Has(() => RequestStateEnum, 'Where it stands.') state!: string;
  @MayHave(() => String, 'A word to the professor. Null when none was given.') answer!: string | null;
  @MayHave(() => DateTime, 'Null while it is pending.') decidedAt!: Date | null;
  @MayHave(() => String, 'Null while it is pending.') decidedByName!: string | null;
}

@ArgsType()
class ChangeRequestArgs extends PageArgs {
  @MayHave(() => RequestStateEnum, 'Pending ones come oldest first, and any other list newest first.')
  state?: string;
}

const ChangeRequestConnection = connectionOf('ChangeRequest', () => ChangeRequestType);

@Resolver(() => ChangeRequestType)
export class ApprovalResolver {
  @FieldResolver(() => Boolean, { description: 'Whether you may approve or reject it.' })
  viewerCanDecide(@Ctx() { context }: Scope, @Root() request: ChangeRequest) {
    const needs = isLocked(request.class.term, request.reaches) ? can.overrideLock : can.approveChanges;
    return allows(context, needs, request.class) && request.askedBy.id !== context.actor?.id;
  }

  @Query(() => ChangeRequestConnection, { description: 'Your own, and those of your classes. For staff.' })
  async changeRequests(@Ctx() { context }: Scope, @Args(() => ChangeRequestArgs) args: ChangeRequestArgs) {
    return connect(await listChangeRequests(context, args));
  }

  @Action("Makes a professor's late change, or rejects it. For admins, and the class's head.", {
    changeRequest: [() => ChangeRequestType, 'The request.'],
  })
  async changeRequestDecide(@Ctx() { context }: Scope, @Args(() => DecisionArgs) args: DecisionArgs) {
    return { changeRequest: await decideChangeRequest(context, args) };
  }

  @Query(() => ApprovalRules, { description: "Your college's. For admins, the office and exams." })
  approvalRules(@Ctx() { context }: Scope) {
    return readApprovalRules(context);
  }

  @Action('Replaces them. Leave that is waiting keeps the steps that it began with. For admins.', {
    approvalRules: [() => ApprovalRules, 'The rules as they now are.'],
  })
  async approvalRulesSet(
    @Ctx() { context }: Scope,
    @Arg('input', () => ApprovalRulesInput) input: ApprovalRulesInput,
  ) {
    return { approvalRules: await setApprovalRules(context, input) };
  }
}
