import { Arg, Args, ArgsType, Ctx, ID, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { logInByPasskey, requestPasskey } from '../../domain/identity/log-in';
import { endLogin, listLogins, verifyLogin } from '../../domain/identity/logins';
import {
  addAuthenticator,
  addPasskey,
  beginAuthenticator,
  beginPasskey,
  readOwnSecurity,
  removeSecondFactor,
  renewRecoveryCodes,
} from '../../domain/identity/second-factors';
import { Action, Has, IdArg, MayHave, type TypeOf } from '../kit/decorators';
import { DateTime, enumOf } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { login, SecondFactorArgs } from './accounts';

const FactorKind = enumOf(
  'SecondFactorKind',
  ['passkey', 'authenticator'],
  'A passkey, or an app that shows six digits.',
);

@ObjectType({ description: 'Something that an account must show beside its password.' })
class SecondFactor {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => FactorKind, 'Its kind.') kind!: string;
  @Has(() => String, 'What to call it.') name!: string;
  @Has(() => DateTime, 'When it was added.') createdAt!: Date;
  @MayHave(() => DateTime, 'Null when it has not been used yet.') lastUsedAt!: Date | null;
}

@ObjectType({ description: 'How an account is protected.' })
class AccountSecurity {
  @Has(() => Boolean, 'False for someone who only uses single sign-on.') hasPassword!: boolean;
  @Has(() => Boolean, "Whether it is tied to an account at the college's provider.") usesSso!: boolean;
  @Has(() => [SecondFactor], 'Oldest first: 10 at most.') secondFactors!: SecondFactor[];
  @Has(() => Int, 'How many recovery codes are unused.') recoveryCodesLeft!: number;
}

@ObjectType({ description: 'A browser or program that is logged in.' })
class Login {
  @Has(() => ID, 'Its id, which is not its token.') id!: string;
  @MayHave(() => String, 'Such as "Chrome on Android". Null when it did not say.') device!: string | null;
  @Has(() => DateTime, 'When it logged in.') createdAt!: Date;
  @Has(() => DateTime, 'When it was last used, to within an hour.') lastUsedAt!: Date;
  @Has(() => Boolean, 'Whether it makes this call.') isCurrent!: boolean;
}

@ArgsType()
class VerifyArgs extends SecondFactorArgs {
  @MayHave(() => String, 'For an account with no second factor.') currentPassword?: string;
}

const FRESH =
  'It answers VERIFICATION_NEEDED ten minutes after logging in, or after accountVerify. Not for API tokens.';
const added: Record<string, [TypeOf, string]> = {
  recoveryCodes: [() => [String], "Ten, shown only here, with an account's first factor. Otherwise empty."],
};
const options: Record<string, [TypeOf, string]> = {
  options: [() => String, "WebAuthn's options, as JSON. They work once, for ten minutes."],
};
const PasskeyArg = () => Arg('passkey', () => String, { description: "The browser's answer, as JSON." });

@Resolver()
export class SecurityResolver {
  @Query(() => AccountSecurity, { description: 'Your own. Not for API tokens.' })
  accountSecurity(@Ctx() { context }: Scope) {
    return readOwnSecurity(context);
  }

  @Query(() => [Login], {
    description: 'Your working logins, the latest used first: 100 at most. Not for API tokens.',
  })
  logins(@Ctx() { context }: Scope) {
    return listLogins(context);
  }

  @Query(() => Boolean, {
    description: 'Whether your college waits for you to add a second factor, before you may use its office.',
  })
  viewerMustAddSecondFactor(@Ctx() { context }: Scope) {
    return context.actor?.mustAddSecondFactor ?? false;
  }

  @Action('Ends one of your logins at once. Not for API tokens.')
  loginEnd(@Ctx() { context }: Scope, @IdArg('id', 'The login.') id: string) {
    return endLogin(context, { id });
  }

  @Action(
    'Proves again who you are, for ten minutes: by your second factor, or with none by your password. Not for API tokens.',
  )
  accountVerify(@Ctx() { context }: Scope, @Args(() => VerifyArgs) proof: VerifyArgs) {
    return verifyLogin(context, { ...proof });
  }

  @Action('Gives a challenge for a passkey to answer. Public.', options)
  async passkeyRequest(@Ctx() { context }: Scope) {
    return { options: await requestPasskey(context) };
  }

  @Action('Logs in with a passkey alone. Public.', login)
  accountLogInByPasskey(@Ctx() { context }: Scope, @PasskeyArg() passkey: string) {
    return logInByPasskey(context, { passkey });
  }

  @Action(`Gives what a browser needs to make a passkey. ${FRESH}`, options)
  async passkeyBegin(@Ctx() { context }: Scope) {
    return { options: await beginPasskey(context) };
  }

  @Action(`Adds that passkey. A first factor ends your other logins. ${FRESH}`, added)
  passkeyAdd(@Ctx() { context }: Scope, @PasskeyArg() passkey: string) {
    return addPasskey(context, { passkey });
  }

  @Action(`Gives a key for an authenticator app, and stores nothing. ${FRESH}`, {
    key: [() => String, 'In base 32, to type in.'],
    uri: [() => String, 'The same, as an otpauth address.'],
    qrImage: [() => String, 'That address as a QR, in a data URL.'],
  })
  authenticatorBegin(@Ctx() { context }: Scope) {
    return beginAuthenticator(context);
  }

  @Action(
    `Adds the app that has this key, and shows this code. A first factor ends your other logins. ${FRESH}`,
    added,
  )
  authenticatorAdd(
    @Ctx() { context }: Scope,
    @Arg('key', () => String) key: string,
    @Arg('code', () => String) code: string,
  ) {
    return addAuthenticator(context, { key, code });
  }

  @Action(`Removes a second factor, and with the last your recovery codes. ${FRESH}`)
  secondFactorRemove(@Ctx() { context }: Scope, @IdArg('id', 'The factor.') id: string) {
    return removeSecondFactor(context, { id });
  }

  @Action(`Replaces your recovery codes. ${FRESH}`, {
    recoveryCodes: [() => [String], 'Ten, shown only here.'],
  })
  async recoveryCodesRenew(@Ctx() { context }: Scope) {
    return { recoveryCodes: await renewRecoveryCodes(context) };
  }
}
