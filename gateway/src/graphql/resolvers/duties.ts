import { describeDuty } from '@haazir/schema';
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
import type { Duty } from '../../db/entities/duty';
import type { User } from '../../db/entities/user';
import { CAPABILITY_NAMES, listOwnCapabilities } from '../../domain/access/viewer';
import {
  grantDuty,
  listDuties,
  listDutiesOf,
  readDutyFacts,
  revokeDuty,
  setTeaching,
} from '../../domain/people/duties';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { Day, DutyKindEnum, enumOf } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { UserType } from '../types';

const CapabilityEnum = enumOf(
  'Capability',
  CAPABILITY_NAMES,
  'Something that a role or a duty allows. More may be added.',
);

@ObjectType('Duty', { description: "A seat that is added to a professor's account." })
class DutyType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => UserType, 'Who holds it.') user!: UserType;
  @Has(() => DutyKindEnum, 'What it allows.') kind!: string;
  @MayHave(() => String, "A head's, or that of an adviser's section. Otherwise null.") department!:
    | string
    | null;
  @MayHave(() => Int, "That of an adviser's section. Otherwise null.") batch!: number | null;
  @MayHave(() => String, "An adviser's. Null for one of named students, and for other duties.") section!:
    | string
    | null;
  @MayHave(() => Day, 'Null when it holds from the moment it was given.') firstDay!: string | null;
  @MayHave(() => Day, 'Null when it holds until it is revoked.') lastDay!: string | null;
}

@ObjectType({ description: 'A student whom an adviser has by name.' })
class Advisee {
  @Has(() => ID, "The student's id.") id!: string;
  @Has(() => String, 'The full name.') name!: string;
  @MayHave(() => String, 'Null when they have none.') rollNumber!: string | null;
}

@InputType({
  description:
    'A head has a department. An adviser has a section, or named students. The others have the college.',
})
class DutyInput {
  @Has(() => ID, 'A confirmed professor, or member of staff.') userId!: string;
  @Has(() => DutyKindEnum, 'The duty.') kind!: string;
  @MayHave(() => String, "A head's, or that of an adviser's section.") department?: string;
  @MayHave(() => Int, "That of an adviser's section. Left out, it is every batch's.") batch?: number;
  @MayHave(() => String, "An adviser's.") section?: string;
  @MayHave(() => [ID], "An adviser's students, in place of a section.") studentIds?: string[];
  @MayHave(() => [String], 'The same, by roll number.') rollNumbers?: string[];
  @MayHave(() => Day, 'Left out, it holds at once.') firstDay?: string;
  @MayHave(() => Day, 'Left out, it holds until it is revoked.') lastDay?: string;
}

@ArgsType()
class DutyArgs extends PageArgs {
  @MayHave(() => DutyKindEnum, 'Keeps those of one kind.') kind?: string;
}

const DutyConnection = connectionOf('Duty', () => DutyType);

@Resolver(() => DutyType)
export class DutyResolver {
  @FieldResolver(() => String, { description: 'Its kind and its scope, in words.' })
  async name(@Ctx() scope: Scope, @Root() duty: Duty) {
    return describeDuty(duty, (await scope.row(readDutyFacts, duty.id)).advisees.length);
  }

  @FieldResolver(() => Boolean, { description: 'Whether it gives its rights today.' })
  async inForce(@Ctx() scope: Scope, @Root() { id }: Duty) {
    return (await scope.row(readDutyFacts, id)).inForce;
  }

  @FieldResolver(() => Int, { description: 'How many students it covers now.' })
  async studentCount(@Ctx() scope: Scope, @Root() { id }: Duty) {
    return (await scope.row(readDutyFacts, id)).studentCount;
  }

  @FieldResolver(() => [Advisee], { description: "An adviser's named students, in roll order." })
  async advisees(@Ctx() scope: Scope, @Root() { id }: Duty) {
    return (await scope.row(readDutyFacts, id)).advisees;
  }

  @Query(() => DutyConnection, { description: 'Who holds what in your college. For admins.' })
  async duties(@Ctx() { context }: Scope, @Args(() => DutyArgs) args: DutyArgs) {
    return connect(await listDuties(context, args));
  }

  @Query(() => [CapabilityEnum], {
    description: 'What your role and your duties allow you, each within its scope.',
  })
  viewerCan(@Ctx() { context }: Scope) {
    return listOwnCapabilities(context);
  }

  @Action('Gives a duty. Given again, it only adds any named students. For admins.', {
    duty: [() => DutyType, 'The duty.'],
  })
  async dutyGrant(@Ctx() { context }: Scope, @Arg('input', () => DutyInput) input: DutyInput) {
    return { duty: await grantDuty(context, input) };
  }

  @Action('Ends a duty at once. For admins.', { deletedId: [() => ID, "The duty's id."] })
  async dutyRevoke(@Ctx() { context }: Scope, @IdArg('id', 'The duty.') id: string) {
    return { deletedId: (await revokeDuty(context, { id })).id };
  }
}

@Resolver(() => UserType)
export class DutyHolderResolver {
  @FieldResolver(() => [DutyType], {
    description: 'Empty unless the account is your own, or you are its admin.',
  })
  async duties(@Ctx() scope: Scope, @Root() { id }: User) {
    return (await scope.batch(listDutiesOf, id)).filter(({ user }) => user.id === id);
  }

  @Action("Marks a professor's account as a clerk's, or back. For admins.", {
    user: [() => UserType, 'The account.'],
  })
  async userSetTeaching(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The account.') id: string,
    @Arg('teaching', () => Boolean) teaching: boolean,
  ) {
    return { user: await setTeaching(context, { id, teaching }) };
  }
}
