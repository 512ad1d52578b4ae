import { Arg, Ctx, FieldResolver, InputType, Int, ObjectType, Resolver, Root } from 'type-graphql';
import type { Class } from '../../db/entities/class';
import { archiveClasses, restoreClasses } from '../../domain/classes/archive';
import { labelClass, renewJoinCode, setJoiningOpen } from '../../domain/classes/settings';
import { addCoTeacher, handOverClass, listCoTeachers, removeCoTeacher } from '../../domain/classes/teachers';
import { addStudents } from '../../domain/enrollments/add';
import { removeStudent } from '../../domain/enrollments/decide';
import { splitClass } from '../../domain/enrollments/split';
import { Action, Has, IdArg, MayHave, OnlyArg, ReasonArg, type TypeOf } from '../kit/decorators';
import { Day } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType, EnrollmentType, UserType } from '../types';
import { ClassFilter } from './classes';
import { PlacementInput } from './members';

@ObjectType('CoTeacher', { description: "A professor who takes and corrects attendance in another's class." })
class CoTeacherType {
  @Has(() => UserType, 'Who.') professor!: UserType;
  @MayHave(() => Day, 'The first day whose sessions a substitute may change. Null when there is no last day.')
  firstDay!: string | null;
  @MayHave(() => Day, 'The last day of their access. Null when it has no end.') lastDay!: string | null;
}

@InputType({ description: 'A co-teacher to add.' })
class CoTeacherInput {
  @Has(() => String, "The address of a professor of the class's college.") email!: string;
  @MayHave(() => Day, 'For a substitute: the first day whose sessions they may change. Left out, today.')
  firstDay?: string;
  @MayHave(() => Day, 'For a substitute: the last day of their access.') lastDay?: string;
}

@InputType({
  description:
    "Confirmed students of the class's college: all who are placed as given, and all with these roll numbers.",
})
class StudentChoiceInput extends PlacementInput {
  @MayHave(() => [String], 'In any letter case.') rollNumbers?: string[];
}

const saved: Record<string, [TypeOf, string]> = { class: [() => ClassType, 'The class as it now is.'] };
const changed: Record<string, [TypeOf, string]> = { count: [() => Int, 'How many classes changed.'] };
const LEADS = "For the class's own professor, and admins.";

@Resolver(() => ClassType)
export class ClassTermResolver {
  @FieldResolver(() => [CoTeacherType], {
    description: 'Those whose last day has passed are listed too. For staff.',
  })
  async coTeachers(@Ctx() scope: Scope, @Root() { id }: Class) {
    return (await scope.batch(listCoTeachers, id)).filter(({ classId }) => classId === id);
  }

  @Action(`Replaces a class's label. It changes nobody's enrolment. ${LEADS}`, saved)
  async classSetLabel(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') id: string,
    @Arg('input', () => PlacementInput) input: PlacementInput,
    @OnlyArg() only?: string[],
  ) {
    return { class: await labelClass(context, { ...input, id, only }) };
  }

  @Action(`Makes a new join code, and voids the old. ${LEADS}`, saved)
  async classRenewJoinCode(@Ctx() { context }: Scope, @IdArg('id', 'The class.') id: string) {
    return { class: await renewJoinCode(context, { id }) };
  }

  @Action(`Opens or closes joining, by code and by QR. ${LEADS}`, saved)
  async classSetJoiningOpen(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') id: string,
    @Arg('open', () => Boolean) open: boolean,
  ) {
    return { class: await setJoiningOpen(context, { id, open }) };
  }

  @Action(
    "Enrols students at once. One who was removed returns only by roll number. For the class's own professor, if confirmed, and admins.",
    {
      ...saved,
      addedCount: [() => Int, 'How many were not in the class already.'],
      notFound: [() => [String], "The roll numbers that are no confirmed student's."],
      leftOut: [() => [String], 'The names of those in the section who stay removed.'],
    },
  )
  classAddStudents(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') classId: string,
    @Arg('input', () => StudentChoiceInput) input: StudentChoiceInput,
  ) {
    return addStudents(context, { ...input, classId });
  }

  @Action(`Takes a student off the roster and out of the figures. Their marks return if they do. ${LEADS}`, {
    enrollment: [() => EnrollmentType, 'Now removed.'],
  })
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

  @Action(`Adds a co-teacher, or replaces their days. ${LEADS}`, saved)
  async coTeacherAdd(
    @Ctx() { context }: Scope,
    @IdArg('classId', 'The class.') classId: string,
    @Arg('input', () => CoTeacherInput) input: CoTeacherInput,
  ) {
    return { class: await addCoTeacher(context, { ...input, classId }) };
  }

  @Action(`Ends a co-teacher's access at once. ${LEADS}`, saved)
  async coTeacherRemove(
    @Ctx() { context }: Scope,
    @IdArg('classId', 'The class.') classId: string,
    @IdArg('professorId', 'The co-teacher.') professorId: string,
  ) {
    return { class: await removeCoTeacher(context, { classId, professorId }) };
  }

  @Action("Gives a class to another of the college's professors, named by address. For admins.", saved)
  async classHandOver(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') classId: string,
    @Arg('email', () => String) email: string,
  ) {
    return { class: await handOverClass(context, { classId, email }) };
  }

  @Action(`Makes classes read-only, and ends their open sessions. Their history stays. ${LEADS}`, changed)
  async classesArchive(@Ctx() { context }: Scope, @Arg('filter', () => ClassFilter) filter: ClassFilter) {
    return { count: (await archiveClasses(context, filter)).length };
  }

  @Action(`Brings archived classes back. ${LEADS}`, changed)
  async classesRestore(@Ctx() { context }: Scope, @Arg('filter', () => ClassFilter) filter: ClassFilter) {
    return { count: (await restoreClasses(context, filter)).length };
  }
}
