import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  FieldResolver,
  ID,
  InputType,
  Int,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import type { User } from '../../db/entities/user';
import {
  confirmUser,
  countMemberMarks,
  createMember,
  declineAdmin,
  deleteMember,
  listMembers,
  listWaitingAdmins,
} from '../../domain/colleges/members';
import { connect, PageArgs, SearchArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { RoleEnum, UserOrderEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { UserConnection, UserType } from '../types';
import { CredentialsInput } from './accounts';

@ArgsType()
class MemberArgs extends SearchArgs {
  @MayHave(() => RoleEnum, 'Keeps only professors, or only students.') role?: string;
  @MayHave(() => UserOrderEnum, 'Left out, the list is by name.') orderBy?: string;
  @MayHave(() => Boolean, 'Reverses the order.') descending?: boolean;
}

@InputType({ description: 'An account that an admin creates, and so confirms.' })
class UserInput extends CredentialsInput {
  @Has(() => String, 'The full name.') name!: string;
  @Has(() => RoleEnum, 'Student or professor.') role!: string;
}

@Resolver(() => UserType)
export class MemberResolver {
  @FieldResolver(() => Int, {
    description: "How many marks deleting the account would remove. For its college's admins.",
  })
  async markCount(@Ctx() scope: Scope, @Root() { id }: User) {
    return (await scope.row(countMemberMarks, id)).marks;
  }

  @Query(() => UserConnection, {
    description: "Your college's professors and students, by name. For admins.",
  })
  async users(@Ctx() { context }: Scope, @Args(() => MemberArgs) args: MemberArgs) {
    return connect(await listMembers(context, args));
  }

  @Query(() => UserConnection, {
    description: 'Those who wait to be confirmed as admins of your college. For admins.',
  })
  async waitingAdmins(@Ctx() { context }: Scope, @Args(() => PageArgs) page: PageArgs) {
    return connect(await listWaitingAdmins(context, page));
  }

  @Action('Adds a professor or student to your college. For admins.', {
    user: [() => UserType, 'The new account.'],
  })
  async userCreate(@Ctx() { context }: Scope, @Arg('input', () => UserInput) input: UserInput) {
    return { user: await createMember(context, input) };
  }

  @Action('Vouches for a self-registered professor, student or admin. For admins.', {
    user: [() => UserType, 'The account.'],
  })
  async userConfirm(@Ctx() { context }: Scope, @IdArg('id', 'The account.') id: string) {
    return { user: await confirmUser(context, { id }) };
  }

  @Action('Deletes a professor who has no classes, or a student with their marks. For admins.', {
    deletedId: [() => ID, "The account's id."],
  })
  async userDelete(@Ctx() { context }: Scope, @IdArg('id', 'The account.') id: string) {
    return { deletedId: (await deleteMember(context, { id })).id };
  }

  @Action('Deletes the account of someone who waits to be an admin. For admins.', {
    deletedId: [() => ID, "The account's id."],
  })
  async adminDecline(@Ctx() { context }: Scope, @IdArg('id', 'The account.') id: string) {
    return { deletedId: (await declineAdmin(context, { id })).id };
  }
}
