import { zoneOf } from '@haazir/schema';
import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  FieldResolver,
  ID,
  Int,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import type { Enrollment } from '../../db/entities/enrollment';
import { approveAllEnrollments, approveEnrollment, rejectEnrollment } from '../../domain/enrollments/decide';
import { setFirstCountedDay } from '../../domain/enrollments/first-day';
import { joinClass } from '../../domain/enrollments/join';
import { listOwnEnrollments, readOwnEnrollment } from '../../domain/enrollments/read';
import { listOwnRejections } from '../../domain/enrollments/rejected';
import { broughtDay } from '../../domain/ledger/within-dates';
import { readOwnCondoned, readOwnSubjects } from '../../domain/reports/own-subjects';
import { readFigures, readHistory } from '../../domain/reports/student-figures';
import { FiguresType } from '../figure-types';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave, ReasonArg } from '../kit/decorators';
import { DateTime, Day, EffectEnum, EnrollmentStatusEnum, OutcomeEnum } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { ClassType, EnrollmentConnection, EnrollmentType, SessionType } from '../types';

@ArgsType()
export class EnrollmentArgs extends PageArgs {
  @MayHave(() => EnrollmentStatusEnum, 'Keeps only those with this status.') status?: string;
}

@ArgsType()
class OwnEnrollmentArgs extends EnrollmentArgs {
  @MayHave(() => Boolean, 'Lists those in archived classes, in place of the others.') archived?: boolean;
  @MayHave(() => ID, 'Lists those of one term, open or closed.') termId?: string;
}

@ObjectType('HistoryEntry', { description: 'One student at one session that has started.' })
class HistoryEntryType {
  @Has(() => SessionType, 'The session.') session!: SessionType;
  @Has(() => OutcomeEnum, 'What became of the student.') outcome!: string;
  @Has(() => EffectEnum, "How that counts, by the college's rules.") effect!: string;
  @Has(() => Int, 'How many times it counts.') weight!: number;
  @MayHave(() => DateTime, 'When the mark was made. Null unless present or late.') markedAt!: Date | null;
}

@ObjectType('RejectedJoin', { description: 'A request to join that a teacher rejected.' })
class RejectedJoinType {
  @Has(() => String, "The class's name, with its label.") className!: string;
  @Has(() => String, "The class's subject code.") subjectCode!: string;
  @Has(() => DateTime, 'When it was rejected.') rejectedAt!: Date;
  @Has(() => Int, 'How many scans were waiting on it, and do not count.') scanCount!: number;
}

const HistoryConnection = connectionOf('HistoryEntry', () => HistoryEntryType);

@Resolver(() => EnrollmentType)
export class EnrollmentResolver {
  @FieldResolver(() => FiguresType, {
    description: "The student's figures in the class. 0 of 0 while pending.",
  })
  async attendance(@Ctx() scope: Scope, @Root() { id }: Enrollment) {
    return (await scope.batch(readFigures, id))(id);
  }

  @FieldResolver(() => FiguresType, {
    nullable: true,
    description:
      'All your classes of this subject together, such as its lecture and its lab, which is what the college judges. Null when this is the only one. For students.',
  })
  async subjectAttendance(@Ctx() scope: Scope, @Root() { id }: Enrollment) {
    return (await scope.batch(readOwnSubjects, id)).get(id);
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether your college has condoned your shortage in this subject. For students.',
  })
  async condoned(@Ctx() scope: Scope, @Root() { id }: Enrollment) {
    return (await scope.batch(readOwnCondoned, id)).has(id);
  }

  @FieldResolver(() => HistoryConnection, {
    description:
      'The sessions that count, newest first, with those of any class that the student was moved from.',
  })
  async history(@Ctx() { context }: Scope, @Root() { id }: Enrollment, @Args(() => PageArgs) page: PageArgs) {
    return connect(await readHistory(context, { ...page, enrollmentId: id }));
  }

  @FieldResolver(() => Day, {
    nullable: true,
    description: 'The last day that figures brought forward cover. Null when there are none.',
  })
  broughtThrough(@Root() { broughtUntil, class: { term } }: Enrollment) {
    return broughtDay(broughtUntil, zoneOf(term));
  }

  @Action("Sets a student's own first counted day. For admins.", {
    enrollment: [() => EnrollmentType, 'As saved.'],
  })
  async enrollmentSetFirstCountedDay(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The enrolment.') id: string,
    @Arg('firstCountedDay', () => Day, {
      nullable: true,
      description: "Left out, the college's rule applies.",
    })
    firstCountedDay?: string,
    @ReasonArg() reason?: string,
  ) {
    return { enrollment: await setFirstCountedDay(context, { id, firstCountedDay, reason }) };
  }

  @Query(() => EnrollmentConnection, {
    description: 'Your classes and pending requests, by subject name. For students.',
  })
  async myEnrollments(@Ctx() { context }: Scope, @Args(() => OwnEnrollmentArgs) args: OwnEnrollmentArgs) {
    return connect(await listOwnEnrollments(context, args));
  }

  @Query(() => EnrollmentType, {
    nullable: true,
    description: 'Your place in a class. Null unless it is approved. For students.',
  })
  myEnrollment(@Ctx() { context }: Scope, @IdArg('classId', 'The class.') classId: string) {
    return orNull(readOwnEnrollment(context, { classId }));
  }

  @Query(() => [RejectedJoinType], {
    description: 'Your requests that were rejected in the last week, and not made again. For students.',
  })
  myRejectedJoins(@Ctx() { context }: Scope) {
    return listOwnRejections(context);
  }

  @Action('Joins a class, or asks to. Asking again answers with the present status. For students.', {
    enrollment: [() => EnrollmentType, 'Approved or pending.'],
  })
  classJoin(@Ctx() { context }: Scope, @Arg('joinCode', () => String) joinCode: string) {
    return joinClass(context, { joinCode });
  }

  @Action("Approves a request to join. For the class's teachers.", {
    enrollment: [() => EnrollmentType, 'Now approved.'],
  })
  async enrollmentApprove(@Ctx() { context }: Scope, @IdArg('id', 'The enrolment.') id: string) {
    return { enrollment: await approveEnrollment(context, { id }) };
  }

  @Action("Approves every pending request. For the class's teachers.", {
    class: [() => ClassType, 'The class.'],
  })
  async enrollmentApproveAll(@Ctx() { context }: Scope, @IdArg('classId', 'The class.') classId: string) {
    return { class: await approveAllEnrollments(context, { classId }) };
  }

  @Action("Removes a pending request. The student may ask again. For the class's teachers.", {
    deletedId: [() => ID, "The enrolment's id. That of a student who had been removed is kept, as removed."],
  })
  async enrollmentReject(@Ctx() { context }: Scope, @IdArg('id', 'The enrolment.') id: string) {
    return { deletedId: (await rejectEnrollment(context, { id })).id };
  }
}
