import { Arg, Ctx, InputType, Int, Resolver } from 'type-graphql';
import { addStudents } from '../../domain/enrollments/add';
import { removeStudent } from '../../domain/enrollments/decide';
import { splitClass } from '../../domain/enrollments/split';
import { Action, IdArg, MayHave, ReasonArg } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { ClassType, EnrollmentType } from '../types';
import { FOR_LEADS, savedClass } from './classes';
import { PlacementInput } from './members';

@InputType({
  description:
    "Confirmed students of the class's college: all who are placed as given, and all with these roll numbers.",
})
class StudentChoiceInput extends PlacementInput {
  @MayHave(() => [String], 'In any letter case.') rollNumbers?: string[];
}

@Resolver(() => ClassType)
export class ClassStudentResolver {
  @Action(
    "Enrols students at once. One who was removed returns only by roll number. For the class's own professor, if confirmed, and admins.",
    {
      ...savedClass,
      addedCount: [() => Int, 'How many were not in the class already.'],
      notFound: [() => [String], "The roll numbers that are no confirmed student's."],
      leftOut: [() => [String], 'The names of those in the section who stay removed.'],
    },
  )
  classAddStudents(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') classId: string,
    @Arg('input', () => StudentChoiceInput) input: StudentChoiceInput,
    @ReasonArg() reason?: string,
  ) {
    return addStudents(context, { ...input, classId, reason });
  }

  @Action(
    `Takes a student off the roster and out of the figures. Their marks return if they do. ${FOR_LEADS}`,
    {
      enrollment: [() => EnrollmentType, 'Now removed.'],
    },
  )
  async enrollmentRemove(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The enrolment.') id: string,
    @ReasonArg() reason?: string,
  ) {
    return { enrollment: await removeStudent(context, { id, reason }) };
  }

  @Action(
    'Makes one class for each lab group on the roster. The class itself stays. For its own professor, if confirmed, and admins.',
    {
      classes: [() => [ClassType], "The groups' classes."],
      ungroupedCount: [() => Int, 'How many students have no lab group, and so are in none of them.'],
    },
  )
  classSplit(@Ctx() { context }: Scope, @IdArg('id', 'The class.') id: string) {
    return splitClass(context, { id });
  }
}
