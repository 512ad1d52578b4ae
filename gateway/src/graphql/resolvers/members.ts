import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  FieldResolver,
  ID,
  InputType,
  Int,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import type { User } from '../../db/entities/user';
import { countMemberMarks, listMembers, readStatuses } from '../../domain/people/directory';
import { createMember, updateMember } from '../../domain/people/members';
import { mergeStudents } from '../../domain/people/merge';
import { readPlacements } from '../../domain/people/placements';
import { deleteMember } from '../../domain/people/removal';
import {
  confirmMembers,
  confirmUser,
  deactivateMembers,
  reactivateMembers,
} from '../../domain/people/status';
import { connect, PageArgs } from '../kit/connection';
import { Action, FromArg, Has, IdArg, MayHave, OnlyArg, ReasonArg, type TypeOf } from '../kit/decorators';
import { DateTime, RoleEnum, UserOrderEnum, UserStatusEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { UserConnection, UserType } from '../types';

@InputType({
  description:
    'Where people sit in the college. Text is compared ignoring letter case, spacing and a trailing full stop.',
})
export class PlacementInput {
  @MayHave(() => String, 'The department or branch.') department?: string;
  @MayHave(() => Int, 'The intake year.') batch?: number;
  @MayHave(() => String, 'The section.') section?: string;
  @MayHave(() => String, 'The lab group.') group?: string;
}

@InputType({
  description: "Some of the college's professors and students: those who meet all that is given.",
})
export class UserFilter extends PlacementInput {
  @MayHave(() => [ID], 'Only these accounts.') ids?: string[];
  @MayHave(() => String, 'Text within the name, address or roll number.') search?: string;
  @MayHave(() => RoleEnum, 'Professor or student.') role?: string;
  @MayHave(() => Boolean, 'False keeps only clerks, and true leaves them out.') teaching?: boolean;
  @MayHave(() => UserStatusEnum, 'Where the account stands.') status?: string;
}

@ArgsType()
class MemberArgs extends PageArgs {
  @MayHave(() => UserFilter, 'Left out, everyone is listed.') filter?: UserFilter;
  @MayHave(() => UserOrderEnum, 'Left out, the list is by name.') orderBy?: string;
  @MayHave(() => Boolean, 'Reverses the order.') descending?: boolean;
}

@InputType({ description: "A member's details. One that is left out is cleared." })
class UserDetailsInput extends PlacementInput {
  @Has(() => String, 'The full name.') name!: string;
  @Has(() => String, 'The address to log in with.') email!: string;
  @MayHave(() => String, 'Unique in the college, ignoring letter case.') rollNumber?: string;
}

@InputType({ description: 'An account that an admin creates, and so confirms.' })
class UserInput extends UserDetailsInput {
  @Has(() => String, 'From 6 to 128 characters.') password!: string;
  @Has(() => RoleEnum, 'Student or professor.') role!: string;
  @MayHave(() => Boolean, "False makes a professor's account a clerk's. Left out, it is true.")
  teaching?: boolean;
}

@ObjectType('Placements', { description: "The values that a college's people have: the first 500 of each." })
class PlacementsType {
  @Has(() => [String], 'In order.') departments!: string[];
  @Has(() => [Int], 'In order.') batches!: number[];
  @Has(() => [String], 'In order.') sections!: string[];
  @Has(() => [String], 'In order.') groups!: string[];
}

const account: Record<string, [TypeOf, string]> = { user: [() => UserType, 'The account as it now is.'] };
const deleted: Record<string, [TypeOf, string]> = { deletedId: [() => ID, "The account's id."] };
const changed: Record<string, [TypeOf, string]> = { count: [() => Int, 'How many accounts changed.'] };

@Resolver(() => UserType)
export class MemberResolver {
  @FieldResolver(() => UserStatusEnum, { description: 'Where the account stands with its college.' })
  async status(@Ctx() scope: Scope, @Root() { id }: User) {
    return (await scope.row(readStatuses, id)).status;
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description: 'From when a student is off the rosters. Null unless they have left, on a known day.',
  })
  async leftAt(@Ctx() scope: Scope, @Root() { id }: User) {
    return (await scope.row(readStatuses, id)).leftAt;
  }

  @FieldResolver(() => Int, {
    nullable: true,
    description:
      'How many marks deleting the account would remove. Null for a guest from outside your college. For admins.',
  })
  async markCount(@Ctx() scope: Scope, @Root() { id }: User) {
    return (await scope.batch(countMemberMarks, id)).get(id)?.marks;
  }

  @FieldResolver(() => Int, {
    nullable: true,
    description:
      'In how many classes deleting the account would remove figures brought forward. Null for a guest from outside your college. For admins.',
  })
  async broughtForwardCount(@Ctx() scope: Scope, @Root() { id }: User) {
    return (await scope.batch(countMemberMarks, id)).get(id)?.brought;
  }

  @Query(() => UserConnection, {
    description:
      "Your college's professors and students. For admins, and within their scope for duty holders.",
  })
  async users(@Ctx() { context }: Scope, @Args(() => MemberArgs) { filter, ...args }: MemberArgs) {
    return connect(await listMembers(context, { ...filter, ...args }));
  }

  @Query(() => PlacementsType, {
    description:
      "Your college's departments, batches, sections and groups. For admins and confirmed professors.",
  })
  placements(
    @Ctx() { context }: Scope,
    @Arg('termId', () => ID, { nullable: true, description: "Gives those of this term's students." })
    termId?: string,
  ) {
    return readPlacements(context, { termId });
  }

  @Action('Adds a professor or student to your college. For admins.', account)
  async userCreate(@Ctx() { context }: Scope, @Arg('input', () => UserInput) input: UserInput) {
    return { user: await createMember(context, input) };
  }

  @Action('Edits a confirmed professor or student. A new address voids their links. For admins.', account)
  async userUpdate(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The account.') id: string,
    @Arg('input', () => UserDetailsInput) input: UserDetailsInput,
    @OnlyArg() only?: string[],
  ) {
    return { user: await updateMember(context, { ...input, id, only }) };
  }

  @Action('Vouches for a self-registered professor, student or admin. For admins.', account)
  async userConfirm(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The account.') id: string,
    @ReasonArg() reason?: string,
  ) {
    return { user: await confirmUser(context, { id, reason }) };
  }

  @Action(
    "Moves a student's classes and marks to their other account, and deletes the duplicate. For admins.",
    account,
  )
  async userMerge(
    @Ctx() { context }: Scope,
    @IdArg('duplicateId', 'The account to delete.') duplicateId: string,
    @IdArg('intoId', 'The account to keep.') intoId: string,
    @ReasonArg() reason?: string,
  ) {
    return { user: await mergeStudents(context, { duplicateId, intoId, reason }) };
  }

  @Action('Deletes a professor who has no classes, or a student with their marks. For admins.', deleted)
  async userDelete(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The account.') id: string,
    @ReasonArg() reason?: string,
  ) {
    return { deletedId: (await deleteMember(context, { id, reason })).id };
  }

  @Action('Confirms many professors and students. For admins.', changed)
  async usersConfirm(
    @Ctx() { context }: Scope,
    @Arg('filter', () => UserFilter) filter: UserFilter,
    @ReasonArg() reason?: string,
  ) {
    return { count: (await confirmMembers(context, { ...filter, reason })).length };
  }

  @Action(
    'Stops people from logging in, and revokes their tokens and links. Students are off rosters and out of totals from the day. Their history stays. For admins.',
    changed,
  )
  async usersDeactivate(
    @Ctx() { context }: Scope,
    @Arg('filter', () => UserFilter) filter: UserFilter,
    @FromArg() from?: string,
    @ReasonArg() reason?: string,
  ) {
    return { count: (await deactivateMembers(context, { ...filter, from, reason })).length };
  }

  @Action(
    'Lets deactivated people log in again. Students are back on their rosters from the day. For admins.',
    changed,
  )
  async usersReactivate(
    @Ctx() { context }: Scope,
    @Arg('filter', () => UserFilter) filter: UserFilter,
    @FromArg() from?: string,
    @ReasonArg() reason?: string,
  ) {
    return { count: (await reactivateMembers(context, { ...filter, from, reason })).length };
  }
}
