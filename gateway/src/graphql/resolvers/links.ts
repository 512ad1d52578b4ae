import { Arg, Args, Ctx, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { readLink, redeemLink, requestPasswordReset } from '../../domain/identity/own-account';
import {
  countActivationLinks,
  issueActivationLinks,
  issueMemberLink,
  mailActivationLinks,
} from '../../domain/people/invitations';
import { readMailStatus } from '../../domain/people/mail-status';
import { reclaimMember } from '../../domain/people/status';
import { Action, Has, IdArg, MayHave, ReasonArg, type TypeOf } from '../kit/decorators';
import { DateTime } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { UserType } from '../types';
import { login, SecondFactorArgs } from './accounts';
import { UserFilter } from './members';

@ObjectType('AccountLink', {
  description: "Lets its holder set one account's password, once. It is shown only when it is made.",
})
class AccountLinkType {
  @Has(() => UserType, 'Whose it is.') user!: UserType;
  @Has(() => String, 'The link. What follows its # is its secret.') url!: string;
  @Has(() => DateTime, '14 days ahead for an account with no password, and otherwise one day.')
  expiresAt!: Date;
}

@ObjectType('MailFailure', { description: 'A mail that the mail server did not take.' })
class MailFailureType {
  @Has(() => String, "The recipient's name.") name!: string;
  @Has(() => String, "The recipient's address.") email!: string;
  @Has(() => String, 'What went wrong.') error!: string;
  @Has(() => Boolean, 'Whether it will be tried again by itself.') willRetry!: boolean;
}

@ObjectType('MailStatus', { description: "How a college's mail is getting on." })
class MailStatusType {
  @Has(() => Int, 'The most that this server sends in 24 hours.') dailyLimit!: number;
  @Has(() => Int, 'How many this server has sent in the last 24 hours.') sentToday!: number;
  @Has(() => Int, "How many of the college's are yet to go.") waiting!: number;
  @Has(() => Int, "How many of the college's failed at their last try.") failureCount!: number;
  @MayHave(
    () => String,
    'What the mail server last said, when the fault is for the operator to mend. Mail waits meanwhile. Null when there is none.',
  )
  serverProblem!: string | null;
  @Has(() => [MailFailureType], 'The latest 50 of those.') failures!: MailFailureType[];
}

const issued: Record<string, [TypeOf, string]> = {
  link: [() => AccountLinkType, 'The link, which voids any earlier one.'],
};
const NOTE = 'For admins, and not for API tokens.';

@Resolver()
export class LinkResolver {
  @Query(() => UserType, {
    nullable: true,
    description: 'Whose link this is. Null when it does not work. Public.',
  })
  accountLinkOwner(@Ctx() { context }: Scope, @Arg('secret', () => String) secret: string) {
    return orNull(readLink(context, { secret }));
  }

  @Query(() => Int, {
    description:
      'How many of those whom the filter keeps have no password, and hold a link that works. For admins.',
  })
  activationLinkCount(
    @Ctx() { context }: Scope,
    @Arg('filter', () => UserFilter, { nullable: true, description: 'Left out, everyone is counted.' })
    filter?: UserFilter,
  ) {
    return countActivationLinks(context, { ...filter });
  }

  @Query(() => Boolean, { description: 'Whether this server sends mail. Public.' })
  mailAvailable(@Ctx() { context }: Scope) {
    return context.site.mail !== undefined;
  }

  @Query(() => MailStatusType, {
    nullable: true,
    description: 'Null when this server sends no mail. For admins.',
  })
  mailStatus(@Ctx() { context }: Scope) {
    return readMailStatus(context);
  }

  @Action("Sets the password of a link's account, revokes its tokens, and logs it in. Public.", login)
  accountLinkRedeem(
    @Ctx() { context }: Scope,
    @Arg('secret', () => String) secret: string,
    @Arg('password', () => String) password: string,
    @Args(() => SecondFactorArgs) proof: SecondFactorArgs,
  ) {
    return redeemLink(context, { secret, password, ...proof });
  }

  @Action(
    'Mails a link to this address if it has an account. The answer does not say whether it has. Public.',
  )
  passwordResetRequest(@Ctx() { context }: Scope, @Arg('email', () => String) email: string) {
    return requestPasswordReset(context, { email });
  }

  @Action(`Makes an activation or reset link for a confirmed professor or student. ${NOTE}`, issued)
  async accountLinkIssue(@Ctx() { context }: Scope, @IdArg('userId', 'The account.') id: string) {
    return { link: await issueMemberLink(context, { id }) };
  }

  @Action(
    `Takes a self-registered account from whoever made it: clears its password, revokes its tokens and confirms it. ${NOTE}`,
    issued,
  )
  async userReclaim(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The account.') id: string,
    @ReasonArg() reason?: string,
  ) {
    return { link: await reclaimMember(context, { id, reason }) };
  }

  @Action(`Makes links for those whom the filter keeps and who have no password: 10,000 at most. ${NOTE}`, {
    links: [() => [AccountLinkType], 'By section and roll number. They void any earlier ones.'],
  })
  async activationLinksIssue(@Ctx() { context }: Scope, @Arg('filter', () => UserFilter) filter: UserFilter) {
    return { links: await issueActivationLinks(context, filter) };
  }

  @Action(`Mails links to those whom the filter keeps and who have no password. ${NOTE}`, {
    count: [() => Int, 'How many mails were queued.'],
  })
  async activationLinksMail(@Ctx() { context }: Scope, @Arg('filter', () => UserFilter) filter: UserFilter) {
    return { count: await mailActivationLinks(context, filter) };
  }
}
