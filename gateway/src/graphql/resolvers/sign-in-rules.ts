import { Arg, Ctx, FieldResolver, ID, InputType, Int, ObjectType, Query, Resolver, Root } from 'type-graphql';
import type { User } from '../../db/entities/user';
import { can } from '../../domain/access/capabilities';
import { holds } from '../../domain/access/classes';
import { readSignInRules, setSignInRules } from '../../domain/college/sign-in-rules';
import { readWaysIn, resetMembersFactors, untieMember } from '../../domain/people/credentials';
import { Action, Has, IdArg, MayHave, type TypeOf } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { UserType } from '../types';

@InputType('SignInRulesInput', { description: 'All of the sign-in rules.' })
@ObjectType('SignInSettings')
class SignInRulesInput {
  @Has(() => Boolean, 'Whether members can log in only by single sign-on.') ssoRequired!: boolean;
  @Has(() => Boolean, 'Whether admins and duty holders need a second factor.') secondFactorRequired!: boolean;
  @MayHave(() => Int, "The shortest new password of a professor or an admin. Null for Haazir's six.")
  staffPasswordLength?: number;
  @Has(() => Boolean, "Whether a mark from a browser that is in doubt waits for the professor's tap.")
  holdsDoubtfulMarks!: boolean;
}

@ObjectType({ description: "What a college asks of its members' ways in." })
class SignInRules extends SignInRulesInput {
  @Has(() => ID, "The college's id.") id!: string;
  @MayHave(() => String, "The provider's name. Null when this server has no single sign-on.")
  ssoName?: string;
  @Has(() => Int, 'How many members have an address that single sign-on would not take.')
  outsideDomainsCount!: number;
  @Has(() => Int, 'How many admins and duty holders have no second factor.') withoutFactorCount!: number;
}

@ObjectType({ description: 'What a member logs in with, beside a password.' })
class WaysIn {
  @Has(() => Boolean, 'Whether they have a passkey or an authenticator.') hasSecondFactor!: boolean;
  @Has(() => Boolean, "Whether their account is tied to one at the college's provider.") usesSso!: boolean;
}

const member: Record<string, [TypeOf, string]> = { user: [() => UserType, 'The account.'] };
const NOTE = 'It ends all their tokens. For admins, and not for API tokens.';

@Resolver(() => UserType)
export class SignInRulesResolver {
  @Query(() => SignInRules, { description: "Your college's. For admins." })
  signInRules(@Ctx() { context }: Scope) {
    return readSignInRules(context);
  }

  @FieldResolver(() => WaysIn, {
    nullable: true,
    description: "Null unless you are an admin, and they are your college's professor or student.",
  })
  async waysIn(@Ctx() scope: Scope, @Root() { id }: User) {
    const { actor } = scope.context;
    return actor && holds(actor, can.manageStaff) ? (await scope.batch(readWaysIn, id)).get(id) : null;
  }

  @Action(
    'Replaces the sign-in rules. You can require only what you have yourself. For admins, and not for API tokens.',
    {
      signInRules: [() => SignInRules, 'The rules.'],
    },
  )
  async signInRulesSet(
    @Ctx() { context }: Scope,
    @Arg('input', () => SignInRulesInput) input: SignInRulesInput,
  ) {
    return { signInRules: await setSignInRules(context, input) };
  }

  @Action(`Removes a professor's or student's second factors and recovery codes. ${NOTE}`, member)
  async userResetSecondFactor(@Ctx() { context }: Scope, @IdArg('id', 'The account.') id: string) {
    return { user: await resetMembersFactors(context, { id }) };
  }

  @Action(
    `Unties a professor or student from their account at the provider, so that the next sign-in goes by address. ${NOTE}`,
    member,
  )
  async userUntieSso(@Ctx() { context }: Scope, @IdArg('id', 'The account.') id: string) {
    return { user: await untieMember(context, { id }) };
  }
}
