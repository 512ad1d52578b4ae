import { className, zoneOf } from '@haazir/schema';
import { Arg, Args, Ctx, FieldResolver, Int, ObjectType, Resolver, Root } from 'type-graphql';
import type { Class } from '../../db/entities/class';
import { can } from '../../domain/access/capabilities';
import { allows } from '../../domain/access/classes';
import { countClassMarks, readClassFacts } from '../../domain/classes/read';
import { notFound } from '../../domain/core/domain-error';
import { firstOf } from '../../domain/core/paging';
import { listEnrollments } from '../../domain/enrollments/read';
import { listEmptySessions, listOpenSessions, listSessions } from '../../domain/sessions/read';
import { listOnLeave } from '../../domain/sessions/roster';
import { connect, PageArgs } from '../kit/connection';
import { Has } from '../kit/decorators';
import { DateTime } from '../kit/scalars';
import { type Scope } from '../kit/scope';
import { SHORT_LIST_SIZE } from '../limits';
import { ClassType, EnrollmentConnection, SessionConnection, SessionType, UserType } from '../types';
import { EnrollmentArgs } from './enrollments';

@ObjectType({ description: 'What a class remembers from its last session.' })
class SessionSettings {
  @Has(() => Int, 'How long it was set to last.') minutes!: number;
  @Has(() => Int, 'How many periods it had.') periods!: number;
  @Has(() => Boolean, 'Whether the codes will rotate.') rotating!: boolean;
  @Has(() => Boolean, "Whether the class's college allows only rotating codes.") rotationRequired!: boolean;
}

@Resolver(() => ClassType)
export class ClassFieldsResolver {
  @FieldResolver(() => String, { description: 'What to call it: its subject name, with its label.' })
  name(@Root() named: Class) {
    return className(named);
  }

  @FieldResolver(() => String, { description: "Its college's time zone, or with no college Asia/Kolkata." })
  timeZone(@Root() { term }: Class) {
    return zoneOf(term);
  }

  @FieldResolver(() => String, { description: 'The college as named on the class. A label only.' })
  collegeName(@Root() { collegeLabel }: Class) {
    return collegeLabel;
  }

  @FieldResolver(() => String, { description: 'What students type to join. For staff.' })
  async joinCode(@Ctx() scope: Scope, @Root() { id }: Class) {
    const { joinCode } = await scope.row(readClassFacts, id);
    if (!joinCode) throw notFound('Class');
    return joinCode;
  }

  @FieldResolver(() => Int, { description: 'How many students are approved. For staff.' })
  async studentCount(@Ctx() scope: Scope, @Root() { id }: Class) {
    return (await scope.row(readClassFacts, id)).studentCount;
  }

  @FieldResolver(() => Int, { description: 'How many requests to join are waiting. For staff.' })
  async pendingCount(@Ctx() scope: Scope, @Root() { id }: Class) {
    return (await scope.row(readClassFacts, id)).pendingCount;
  }

  @FieldResolver(() => Int, { description: 'How many sessions have started. For staff.' })
  async heldSessionCount(@Ctx() scope: Scope, @Root() { id }: Class) {
    return (await scope.row(readClassFacts, id)).heldSessionCount;
  }

  @FieldResolver(() => Int, { description: 'How many marks deleting the class would remove. For staff.' })
  async markCount(@Ctx() scope: Scope, @Root() { id }: Class) {
    return (await scope.row(countClassMarks, id)).marks;
  }

  @FieldResolver(() => Int, {
    description:
      'How many of its students have figures brought forward, which deleting the class would remove. For staff.',
  })
  async broughtForwardCount(@Ctx() scope: Scope, @Root() { id }: Class) {
    return (await scope.row(countClassMarks, id)).brought;
  }

  @FieldResolver(() => [UserType], {
    description: 'Those whose approved leave covers a session that starts at this moment. For staff.',
  })
  studentsOnLeave(@Ctx() { context }: Scope, @Root() { id }: Class, @Arg('at', () => DateTime) at: string) {
    return listOnLeave(context, { classId: id, at });
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether you may change its co-teachers, label and archiving.',
  })
  viewerCanManage(@Ctx() { context }: Scope, @Root() taught: Class) {
    return allows(context, can.manageClass, taught);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether you may add students from the college's directory.",
  })
  viewerCanAddStudents(@Ctx() { context }: Scope, @Root() taught: Class) {
    return allows(context, can.enrollStudents, taught) && context.actor?.confirmed === true;
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether you may remove its students, and split it into groups.',
  })
  viewerCanEnroll(@Ctx() { context }: Scope, @Root() taught: Class) {
    return allows(context, can.enrollStudents, taught);
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether you may move its students, and set their first counted days.',
  })
  viewerCanPlaceStudents(@Ctx() { context }: Scope, @Root() taught: Class) {
    return allows(context, can.placeStudents, taught);
  }

  @FieldResolver(() => Boolean, { description: 'Whether you may give it to another professor.' })
  viewerCanHandOver(@Ctx() { context }: Scope, @Root() taught: Class) {
    return allows(context, can.handOverClass, taught);
  }

  @FieldResolver(() => SessionSettings, { description: 'What its next session starts with. For staff.' })
  sessionSettings(@Ctx() scope: Scope, @Root() { id }: Class): Promise<SessionSettings> {
    return scope.row(readClassFacts, id);
  }

  @FieldResolver(() => [SessionType], {
    description:
      'Sessions of the last week that ended with no marks, and so count against everyone. For staff.',
  })
  async emptySessions(@Ctx() scope: Scope, @Root() { id }: Class) {
    return (await scope.batch(listEmptySessions, id)).filter((session) => session.class.id === id);
  }

  @FieldResolver(() => EnrollmentConnection, { description: 'The roster, in roll order. For staff.' })
  async enrollments(
    @Ctx() { context }: Scope,
    @Root() { id }: Class,
    @Args(() => EnrollmentArgs) args: EnrollmentArgs,
  ) {
    return connect(await listEnrollments(context, { ...args, classId: id }));
  }

  @FieldResolver(() => SessionConnection, { description: 'All its sessions, newest first. For staff.' })
  async sessions(@Ctx() { context }: Scope, @Root() { id }: Class, @Args(() => PageArgs) page: PageArgs) {
    return connect(await listSessions(context, { ...page, classId: id }));
  }

  @FieldResolver(() => [SessionType], {
    description:
      'Running first, then the soonest. Staff page through all of them in sessions. Empty for a student who is pending.',
  })
  async openSessions(
    @Ctx() scope: Scope,
    @Root() { id }: Class,
    @Arg('first', () => Int, { defaultValue: SHORT_LIST_SIZE, description: 'At most so many, up to 500.' })
    first: number,
  ) {
    const open = await scope.batch(listOpenSessions, id);
    return firstOf(
      open.filter((session) => session.class.id === id),
      first,
    );
  }
}
