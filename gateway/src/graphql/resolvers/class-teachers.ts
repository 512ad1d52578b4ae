import { Arg, Ctx, FieldResolver, InputType, ObjectType, Resolver, Root } from 'type-graphql';
import type { Class } from '../../db/entities/class';
import { addCoTeacher, handOverClass, listCoTeachers, removeCoTeacher } from '../../domain/classes/teachers';
import { Action, Has, IdArg, MayHave, ReasonArg } from '../kit/decorators';
import { Day } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType, UserType } from '../types';
import { FOR_LEADS, savedClass } from './classes';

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

@Resolver(() => ClassType)
export class ClassTeacherResolver {
  @FieldResolver(() => [CoTeacherType], {
    description: 'Those whose last day has passed are listed too. For staff.',
  })
  async coTeachers(@Ctx() scope: Scope, @Root() { id }: Class) {
    return (await scope.batch(listCoTeachers, id)).filter(({ classId }) => classId === id);
  }

  @Action(`Adds a co-teacher, or replaces their days. ${FOR_LEADS}`, savedClass)
  async coTeacherAdd(
    @Ctx() { context }: Scope,
    @IdArg('classId', 'The class.') classId: string,
    @Arg('input', () => CoTeacherInput) input: CoTeacherInput,
  ) {
    return { class: await addCoTeacher(context, { ...input, classId }) };
  }

  @Action(`Ends a co-teacher's access at once. ${FOR_LEADS}`, savedClass)
  async coTeacherRemove(
    @Ctx() { context }: Scope,
    @IdArg('classId', 'The class.') classId: string,
    @IdArg('professorId', 'The co-teacher.') professorId: string,
  ) {
    return { class: await removeCoTeacher(context, { classId, professorId }) };
  }

  @Action("Gives a class to another of the college's professors, named by address. For admins.", savedClass)
  async classHandOver(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') classId: string,
    @Arg('email', () => String) email: string,
    @ReasonArg() reason?: string,
  ) {
    return { class: await handOverClass(context, { classId, email, reason }) };
  }
}
