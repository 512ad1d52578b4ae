import { Arg, Args, Ctx, FieldResolver, ObjectType, Resolver, Root } from 'type-graphql';
import type { Class } from '../../db/entities/class';
import { changeSection } from '../../domain/enrollments/change-section';
import { listFormerStudents } from '../../domain/enrollments/ended';
import { moveStudent } from '../../domain/enrollments/move';
import { FiguresType } from '../figure-types';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, FromArg, Has, IdArg, MayHave, PreviewArg, ReasonArg } from '../kit/decorators';
import { DateTime } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType, EnrollmentType, UserType } from '../types';
import { PlacementInput } from './members';

@ObjectType('FormerStudent', {
  description:
    'Someone who was moved out of a class, or left the college. Their earlier sessions there still count.',
})
class FormerStudentType {
  @Has(() => UserType, 'The student.') student!: UserType;
  @Has(() => DateTime, 'From when they are off the roster.') endedAt!: Date;
  @MayHave(() => String, 'The name of the class that they are in now. Null when they left.') movedTo?: string;
}

@ObjectType('ClassMove', { description: 'One move of a change of section.' })
class ClassMoveType {
  @Has(() => ClassType, 'The class that the student leaves.') from!: ClassType;
  @Has(() => ClassType, 'The class that they join.') to!: ClassType;
  @Has(() => FiguresType, 'Their figures in the old class, before the move.') before!: FiguresType;
  @Has(
    () => FiguresType,
    'Their figures in the new one. A back-dated move counts its sessions since then, in place of the old ones.',
  )
  after!: FiguresType;
}

@ObjectType('UnmovedClass', { description: 'A class of the old section that the student stays in.' })
class UnmovedClassType {
  @Has(() => ClassType, 'The class.') class!: ClassType;
  @Has(() => String, 'Why.') reason!: string;
}

const FormerStudentConnection = connectionOf('FormerStudent', () => FormerStudentType);

@Resolver(() => ClassType)
export class MoveResolver {
  @FieldResolver(() => FormerStudentConnection, { description: 'In roll order. For staff.' })
  async formerStudents(
    @Ctx() { context }: Scope,
    @Root() { id }: Class,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return connect(await listFormerStudents(context, { ...page, classId: id }));
  }

  @Action(
    "Moves a student to another class of the same subject and term, even one that they are in already. Their marks stay where they were made, and the new class's figures include them. For admins.",
    { enrollment: [() => EnrollmentType, 'Their place in the new class.'] },
  )
  async enrollmentMove(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The enrolment.') id: string,
    @IdArg('classId', 'The new class.') classId: string,
    @FromArg() from?: string,
    @ReasonArg() reason?: string,
  ) {
    return { enrollment: await moveStudent(context, { id, classId, from, reason }) };
  }

  @Action(
    "Replaces a student's placement, and moves them in each subject that the new section also has. For admins.",
    {
      student: [() => UserType, 'The account as it now is.'],
      moves: [() => [ClassMoveType], 'In order of subject code.'],
      unmoved: [() => [UnmovedClassType], 'What it could not move.'],
    },
  )
  studentChangeSection(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The student.') id: string,
    @Arg('input', () => PlacementInput) input: PlacementInput,
    @FromArg() from?: string,
    @PreviewArg() preview?: boolean,
    @ReasonArg() reason?: string,
  ) {
    return changeSection(context, { ...input, id, from, preview, reason });
  }
}
