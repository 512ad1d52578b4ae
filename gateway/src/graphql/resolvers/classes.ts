import { Arg, Args, ArgsType, Ctx, ID, InputType, Query, Resolver } from 'type-graphql';
import {
  assignClass,
  createClass,
  deleteClass,
  setAutoApprove,
  updateClass,
} from '../../domain/classes/manage';
import { listClasses, readClass } from '../../domain/classes/read';
import { connect, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave, OnlyArg, ReasonArg, type TypeOf } from '../kit/decorators';
import { Day } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { ClassConnection, ClassType } from '../types';

@InputType({ description: 'A class as its professor describes it.' })
class ClassInput {
  @Has(() => String, 'The name of what is taught.') subjectName!: string;
  @Has(() => String, 'The code of what is taught.') subjectCode!: string;
  @Has(() => String, 'A label. It gives no college access to the class.') collegeName!: string;
  @MayHave(() => Boolean, 'Left out, it is off for a new class, and otherwise unchanged.')
  autoApprove?: boolean;
}

@InputType({ description: 'A class as an admin sets it up.' })
class ClassAssignmentInput {
  @Has(() => ID, "One of the college's subjects.") subjectId!: string;
  @Has(() => ID, "One of the college's professors.") professorId!: string;
  @MayHave(() => ID, 'An open term. Left out, the current one.') termId?: string;
  @MayHave(() => Boolean, 'Left out, it is off.') autoApprove?: boolean;
}

@InputType({ description: 'Some of your classes: those that meet all that is given.' })
export class ClassFilter {
  @MayHave(() => [ID], 'Only these classes.') ids?: string[];
  @MayHave(() => String, "Words that are each in the name, code, label or professor's name.") search?: string;
  @MayHave(() => Day, "Only those created on or before this day: a past term's.") createdThrough?: string;
  @MayHave(() => Boolean, 'Lists the archived ones, in place of the others.') archived?: boolean;
  @MayHave(() => Boolean, 'Only those that began over two weeks ago, and have held no session since.')
  idle?: boolean;
  @MayHave(() => ID, 'Only those of this term: all of them, unless `archived` is given too.') termId?: string;
  @MayHave(() => String, 'Only those whose label, or else whose professor, is of this department.')
  department?: string;
}

@ArgsType()
class ClassArgs extends PageArgs {
  @MayHave(() => ClassFilter, 'Left out, all that are not archived are listed.') filter?: ClassFilter;
}

export const savedClass: Record<string, [TypeOf, string]> = {
  class: [() => ClassType, 'The class as it now is.'],
};
export const FOR_LEADS = "For the class's own professor, and admins.";

@Resolver()
export class ClassResolver {
  @Query(() => ClassType, {
    nullable: true,
    description: 'One of your classes. Null when it is unknown or not yours.',
  })
  class(@Ctx() { context }: Scope, @IdArg('id', 'The class.') id: string) {
    return orNull(readClass(context, { id }));
  }

  @Query(() => ClassConnection, {
    description: "A professor's own classes, or an admin's college's, newest first.",
  })
  async classes(@Ctx() { context }: Scope, @Args(() => ClassArgs) { filter, ...page }: ClassArgs) {
    return connect(await listClasses(context, { ...filter, ...page }));
  }

  @Action('Creates a class that you teach. For professors.', { class: [() => ClassType, 'The new class.'] })
  async classCreate(@Ctx() { context }: Scope, @Arg('input', () => ClassInput) input: ClassInput) {
    return { class: await createClass(context, input) };
  }

  @Action('Edits a class. A new name or code unlinks it from its subject. For its own professor.', {
    class: [() => ClassType, 'As saved.'],
  })
  async classUpdate(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') id: string,
    @Arg('input', () => ClassInput) input: ClassInput,
    @OnlyArg() only?: string[],
  ) {
    return { class: await updateClass(context, { ...input, id, only }) };
  }

  @Action('Gives a subject to a professor, as a new class. For admins.', {
    class: [() => ClassType, 'The new class.'],
  })
  async classAssign(
    @Ctx() { context }: Scope,
    @Arg('input', () => ClassAssignmentInput) input: ClassAssignmentInput,
  ) {
    return { class: await assignClass(context, input) };
  }

  @Action('Sets whether a class approves students by itself. For admins.', {
    class: [() => ClassType, 'As saved.'],
  })
  async classSetAutoApprove(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') id: string,
    @Arg('autoApprove', () => Boolean) autoApprove: boolean,
  ) {
    return { class: await setAutoApprove(context, { id, autoApprove }) };
  }

  @Action('Deletes a class, with its sessions and marks. For admins.', {
    deletedId: [() => ID, "The class's id."],
  })
  async classDelete(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') id: string,
    @ReasonArg() reason?: string,
  ) {
    return { deletedId: (await deleteClass(context, { id, reason })).id };
  }
}
