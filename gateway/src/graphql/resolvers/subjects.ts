import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  Float,
  ID,
  InputType,
  Int,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { createSubject, deleteSubject, listSubjects, updateSubject } from '../../domain/classes/subjects';
import { connect, SearchArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave, OnlyArg, ReasonArg } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { SubjectConnection, SubjectType } from '../types';
import type { Subject } from '../../db/entities/subject';

@InputType({ description: "A subject's details." })
class SubjectInput {
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => String, 'Unique in the college, ignoring letter case.') code!: string;
  @MayHave(() => String, 'Left out, it has none.') description?: string;
  @MayHave(() => Int, 'From 0 to 30. Left out, it is 3 for a new subject, and otherwise unchanged.')
  credits?: number;
  @MayHave(() => Float, 'In place of `credits`, for halves. In `only`, it goes by that name.')
  exactCredits?: number;
}

const withCredits = ({ exactCredits, ...input }: SubjectInput) => ({
  ...input,
  credits: exactCredits ?? input.credits,
});

@Resolver(() => SubjectType)
export class SubjectResolver {
  @FieldResolver(() => Int, { description: '`exactCredits`, rounded to a whole number.' })
  credits(@Root() { credits }: Subject) {
    return Math.round(credits);
  }

  @FieldResolver(() => Float, { description: 'From 0 to 30, in halves.' })
  exactCredits(@Root() { credits }: Subject) {
    return credits;
  }

  @Query(() => SubjectConnection, { description: "Your college's subjects, by code. For admins." })
  async subjects(@Ctx() { context }: Scope, @Args(() => SearchArgs) args: SearchArgs) {
    return connect(await listSubjects(context, args));
  }

  @Action('Adds a subject. For admins.', { subject: [() => SubjectType, 'The new subject.'] })
  async subjectCreate(@Ctx() { context }: Scope, @Arg('input', () => SubjectInput) input: SubjectInput) {
    return { subject: await createSubject(context, withCredits(input)) };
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
    return { subject: await updateSubject(context, { ...withCredits(input), id, only, reason }) };
  }

  @Action('Deletes a subject that has no classes. For admins.', {
    deletedId: [() => ID, "The subject's id."],
  })
  async subjectDelete(@Ctx() { context }: Scope, @IdArg('id', 'The subject.') id: string) {
    return { deletedId: (await deleteSubject(context, { id })).id };
  }
}
