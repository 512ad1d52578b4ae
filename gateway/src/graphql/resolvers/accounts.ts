import { Arg, Args, ArgsType, Ctx, ID, InputType, Int, Query, Resolver } from 'type-graphql';
import { logIn, logOut, readViewer } from '../../domain/identity/log-in';
import { logOutOthers } from '../../domain/identity/logins';
import { changePassword, renameSelf } from '../../domain/identity/own-account';
import { register } from '../../domain/people/registration';
import { Action, Has, MayHave, type TypeOf } from '../kit/decorators';
import { DateTime, RoleEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { UserType } from '../types';

@InputType({ description: 'An address and its password.' })
class CredentialsInput {
  @Has(() => String, 'The e-mail address, in any letter case.') email!: string;
  @Has(() => String, 'From 6 to 128 characters.') password!: string;
}

@InputType({ description: 'A new account.' })
class RegistrationInput extends CredentialsInput {
  @Has(() => String, 'The full name.') name!: string;
  @Has(() => RoleEnum, 'It cannot be changed later.') role!: string;
  @MayHave(() => String, 'For an admin, who must give it. A new name founds the college.')
  collegeName?: string;
  @MayHave(() => ID, 'For a professor or student. Left out, they belong to no college.') collegeId?: string;
}

@ArgsType()
export class SecondFactorArgs {
  @MayHave(() => String, "For an account with a second factor: an authenticator's code, or a recovery code.")
  code?: string;
  @MayHave(() => String, "Or else a passkey's answer to passkeyRequest, as JSON.") passkey?: string;
}

export const login: Record<string, [TypeOf, string]> = {
  token: [() => String, 'Send it as `Authorization: Bearer …`.'],
  user: [() => UserType, 'The account.'],
};

@Resolver()
export class AccountResolver {
  @Query(() => UserType, { description: 'The account that makes this call.' })
  viewer(@Ctx() { context }: Scope) {
    return readViewer(context);
  }

  @Query(() => DateTime, {
    description: "The server's clock, which decides when sessions open and end. Public.",
  })
  serverTime(@Ctx() { context }: Scope) {
    return context.clock.now();
  }

  @Action('Creates an account, and logs it in. Public.', login)
  accountRegister(
    @Ctx() { context }: Scope,
    @Arg('input', () => RegistrationInput) input: RegistrationInput,
  ) {
    return register(context, input);
  }

  @Action('Exchanges an address and password for a token. Public.', login)
  accountLogIn(
    @Ctx() { context }: Scope,
    @Arg('input', () => CredentialsInput) input: CredentialsInput,
    @Args(() => SecondFactorArgs) proof: SecondFactorArgs,
  ) {
    return logIn(context, { ...input, ...proof });
  }

  @Action('Changes your own name.', { user: [() => UserType, 'The account.'] })
  async accountRename(@Ctx() { context }: Scope, @Arg('name', () => String) name: string) {
    return { user: await renameSelf(context, { name }) };
  }

  @Action('Changes your password, revokes all your tokens and gives a new one. Not for API tokens.', login)
  accountChangePassword(
    @Ctx() { context }: Scope,
    @Arg('currentPassword', () => String) currentPassword: string,
    @Arg('password', () => String) password: string,
  ) {
    return changePassword(context, { currentPassword, password });
  }

  @Action('Logs out your other devices. Your API tokens stay. Not for API tokens.', {
    count: [() => Int, 'How many logins ended.'],
  })
  async accountLogOutOthers(@Ctx() { context }: Scope) {
    return { count: await logOutOthers(context) };
  }

  @Action('Revokes the token that makes this call.')
  accountLogOut(@Ctx() { context }: Scope) {
    return logOut(context);
  }
}
