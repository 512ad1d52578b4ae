import { Arg, Args, Ctx, ID, InputType, Int, Query, Resolver } from 'type-graphql';
import { createSubject, deleteSubject, listSubjects, updateSubject } from '../../domain/classes/subjects';
import { connect, SearchArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave, OnlyArg, ReasonArg } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { SubjectConnection, SubjectType } from '../types';

@InputType({ description: "A subject's details." })
class SubjectInput {
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => String, 'Unique in the college, ignoring letter case.') code!: string;
  @MayHave(() => String, 'Left out, it has none.') description?: string;
  @MayHave(() => Int, 'From 1 to 5. Left out, it is 3 for a new subject, and otherwise unchanged.')
  credits?: number;
}

@Resolver()
export class SubjectResolver {
  @Query(() => SubjectConnection, { description: "Your college's subjects, by code. For admins." })
  async subjects(@Ctx() { context }: Scope, @Args(() => SearchArgs) args: SearchArgs) {
    return connect(await listSubjects(context, args));
  }

  @Action('Adds a subject. For admins.', { subject: [() => SubjectType, 'The new subject.'] })
  async subjectCreate(@Ctx() { context }: Scope, @Arg('input', () => SubjectInput) input: SubjectInput) {
    return { subject: await createSubject(context, input) };
  }

  @Action('Edits a subject, and renames its classes with it. For admins.', {
    subject: [() => SubjectType, 'As saved.'],
  })
  async subjectUpdate(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The subject.') id: string,
    @Arg('input', () => SubjectInput) input: SubjectInput,
    @OnlyArg() only?: string[],
    @ReasonArg() reason?: string,
  ) {
    return { subject: await updateSubject(context, { ...input, id, only, reason }) };
  }

  @Action('Deletes a subject that has no classes. For admins.', {
    deletedId: [() => ID, "The subject's id."],
  })
  async subjectDelete(@Ctx() { context }: Scope, @IdArg('id', 'The subject.') id: string) {
    return { deletedId: (await deleteSubject(context, { id })).id };
  }
}
