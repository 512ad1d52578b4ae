import { Args, ArgsType, Ctx, FieldResolver, ID, Int, ObjectType, Query, Resolver, Root } from 'type-graphql';
import { deleteCertificate, listCertificates } from '../../domain/requests/certificates';
import { readLeave } from '../../domain/requests/leave';
import { decideManyLeaves } from '../../domain/requests/leave-decisions';
import { readLeaveImpact } from '../../domain/requests/leave-impact';
import { readLeaveWays } from '../../domain/requests/leave-steps';
import { FiguresType } from '../figure-types';
import { Action, Has, IdArg, MayHave, OVERRIDE_NOTE } from '../kit/decorators';
import { DateTime, DeskEnum, OutcomeEnum } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { ClassType } from '../types';
import { LeaveType } from './requests';

@ObjectType({ description: "One desk on a request's way." })
class LeaveStep {
  @Has(() => DeskEnum, 'Whose step it is.') desk!: string;
  @MayHave(() => String, 'Null until it is decided, and when it was passed over.') decidedByName!:
    | string
    | null;
  @MayHave(() => DateTime, 'Null likewise.') decidedAt!: Date | null;
  @MayHave(() => String, 'A word to the student. Null when none was given.') answer!: string | null;
}

@ObjectType({ description: 'A file that supports a request. Its bytes are at GET /certificates/{id}.' })
export class Certificate {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => String, 'Its name, with the ending of what it really is.') name!: string;
  @Has(() => Int, 'In bytes.') size!: number;
}

@ObjectType({ description: 'A session or a lecture that leave covers.' })
class CoveredLecture {
  @Has(() => ClassType, 'Its class.') class!: ClassType;
  @Has(() => DateTime, 'When it starts.') startTime!: Date;
  @MayHave(() => OutcomeEnum, 'What the register shows now. Null when it is yet to be held.') outcome!:
    | string
    | null;
}

@ObjectType({ description: "What leave does to the student's figures in one class." })
class FiguresChange {
  @Has(() => ClassType, 'The class.') class!: ClassType;
  @Has(() => FiguresType, 'As they are.') before!: FiguresType;
  @Has(() => FiguresType, 'With the leave approved.') after!: FiguresType;
}

@ObjectType({ description: 'What approving a request comes to.' })
class LeaveImpact {
  @Has(() => [CoveredLecture], 'In time order.') lectures!: CoveredLecture[];
  @Has(() => [FiguresChange], 'For each class that has held a session within it.') changes!: FiguresChange[];
  @MayHave(() => String, 'Says so when it covers sessions of a closed term. Otherwise null.') note?: string;
}

@ObjectType({ description: 'A request that could not be decided.' })
class LeaveRefusal {
  @Has(() => ID, "The request's id.") id!: string;
  @Has(() => String, 'Why not.') message!: string;
}

@ArgsType()
class ManyDecisionsArgs {
  @Has(() => [ID], 'Up to 200 requests.') ids!: string[];
  @Has(() => Boolean, 'False rejects them.') approve!: boolean;
  @MayHave(() => String, 'Shown to each student.') answer?: string;
  @MayHave(() => String, OVERRIDE_NOTE) reason?: string;
}

@Resolver(() => LeaveType)
export class LeaveStepResolver {
  @FieldResolver(() => DeskEnum, { nullable: true, description: 'Where it waits. Null once it is decided.' })
  async waitsFor(@Ctx() scope: Scope, @Root() { id }: LeaveType) {
    return (await scope.row(readLeaveWays, id)).desk;
  }

  @FieldResolver(() => Boolean, { description: 'Whether it waits for you.' })
  async atMyDesk(@Ctx() scope: Scope, @Root() { id }: LeaveType) {
    return (await scope.row(readLeaveWays, id)).isAtOwnDesk;
  }

  @FieldResolver(() => [LeaveStep], {
    description: 'In order. Empty when the college had set none for its kind.',
  })
  async steps(@Ctx() scope: Scope, @Root() { id }: LeaveType) {
    const { steps } = await scope.row(readLeaveWays, id);
    return steps.map((step) => ({ ...step, decidedAt: step.decidedAt && new Date(step.decidedAt) }));
  }

  @FieldResolver(() => [Certificate], {
    description: 'Empty unless you are its student, or one of its deciders.',
  })
  async certificates(@Ctx() scope: Scope, @Root() { id }: LeaveType) {
    return (await scope.batch(listCertificates, id)).filter(({ requestId }) => requestId === id);
  }

  @FieldResolver(() => LeaveImpact, {
    complexity: 300,
    description: 'In the current classes of its college.',
  })
  impact(@Ctx() { context }: Scope, @Root() { id }: LeaveType) {
    return readLeaveImpact(context, { id });
  }

  @Query(() => LeaveType, { nullable: true, description: 'Null when it is unknown, or not yours to see.' })
  leaveRequest(@Ctx() { context }: Scope, @IdArg('id', 'The request.') id: string) {
    return orNull(readLeave(context, { id }));
  }

  @Action('Decides several requests, each as leaveRequestDecide would.', {
    decidedCount: [() => Int, 'How many were decided.'],
    refusals: [() => [LeaveRefusal], 'The others.'],
  })
  leaveRequestsDecide(@Ctx() { context }: Scope, @Args(() => ManyDecisionsArgs) args: ManyDecisionsArgs) {
    return decideManyLeaves(context, args);
  }

  @Action('Takes a certificate off a pending request of yours. For students.', {
    deletedId: [() => ID, "The certificate's id."],
  })
  certificateDelete(@Ctx() { context }: Scope, @IdArg('id', 'The certificate.') id: string) {
    return deleteCertificate(context, { id }).then(() => ({ deletedId: id }));
  }
}
