import { NOTICE_KINDS, type NoticeKind } from '@haazir/schema';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  InputType,
  Int,
  ObjectType,
  Query,
  Resolver,
  Root,
  Subscription,
} from 'type-graphql';
import { readNoticeChoices, setNoticeChoices } from '../../domain/notices/choices';
import {
  followInbox,
  listNotices,
  markNoticesRead,
  type Notice,
  readInbox,
  readSessionsToCorrect,
} from '../../domain/notices/inbox';
import { readPushKey, subscribeToPush, unsubscribeFromPush } from '../../domain/notices/push';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has } from '../kit/decorators';
import { follow, SinceArgs, type Subscribing } from '../kit/feed';
import { DateTime, enumOf } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { SessionType } from '../types';

const NoticeKindEnum = enumOf('NoticeKind', NOTICE_KINDS, 'What a notice tells of.');

@ObjectType('Notice', { description: 'Something that one person is told. It is kept for 90 days.' })
class NoticeType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => NoticeKindEnum, 'What it tells of.') kind!: NoticeKind;
  @Has(() => DateTime, 'When it came.') createdAt!: Date;
  @Has(() => String, 'Its heading.') title!: string;
  @Has(() => String, 'The rest, perhaps in several lines.') text!: string;
  @Has(() => String, 'The page that it leads to.') path!: string;
  @Has(() => Boolean, 'Whether it has been marked as read.') isRead!: boolean;
}

@ObjectType({ description: "The state of one person's notices." })
class Inbox {
  @Has(() => ID, "Its owner's id.") id!: string;
  @Has(() => Int, 'How many are unread.') unreadCount!: number;
  @Has(() => DateTime, 'When they were counted.') countedAt!: Date;
}

@InputType('NoticeChoiceInput', { description: 'How one kind of notice is to come, beside the inbox.' })
@ObjectType({ description: 'How one kind of notice comes, beside the inbox.' })
class NoticeChoice {
  @Has(() => NoticeKindEnum, 'The kind.') kind!: NoticeKind;
  @Has(() => Boolean, 'By mail.') mail!: boolean;
  @Has(() => Boolean, 'By web push.') push!: boolean;
}

@InputType('NoticeChoicesInput', {
  description: 'How you want to be told. A kind that is left out stays as it is.',
})
@ObjectType('NoticeSettings')
class NoticeChoicesInput {
  @Has(() => String, "When mail and push start to wait, as HH:MM in your college's time.") quietFrom!: string;
  @Has(() => String, 'When they go again. The same time as `quietFrom` means no quiet hours.')
  quietUntil!: string;
  @Has(() => [NoticeChoice], 'By kind.') kinds!: NoticeChoice[];
}

@ObjectType({ description: 'How one person is told.' })
class NoticeChoices extends NoticeChoicesInput {
  @Has(() => ID, "The person's id.") id!: string;
  @Has(() => Boolean, 'Whether the server and the college would mail them.') mailAvailable!: boolean;
  @Has(() => Boolean, 'Whether their college allows web push.') pushAvailable!: boolean;
  @Has(() => Boolean, 'Whether this login has a push subscription.') pushesHere!: boolean;
}

@InputType({ description: "A browser's push subscription." })
class PushSubscriptionInput {
  @Has(() => String, 'At one of the known push services.') endpoint!: string;
  @Has(() => String, "The browser's public key, in base64url.") p256dh!: string;
  @Has(() => String, 'Its secret, in base64url.') auth!: string;
}

const NoticeConnection = connectionOf('Notice', () => NoticeType);
const CHOICES = { noticeChoices: [() => NoticeChoices, 'Your choices.'] } satisfies Parameters<
  typeof Action
>[1];

@Resolver(() => NoticeType)
export class NoticeResolver {
  @Query(() => NoticeConnection, { description: 'Your own, newest first.' })
  async notices(@Ctx() { context }: Scope, @Args(() => PageArgs) page: PageArgs) {
    return connect(await listNotices(context, page));
  }

  @Query(() => Inbox, { description: 'Your own.' })
  inbox(@Ctx() { context }: Scope) {
    return readInbox(context);
  }

  @Subscription(() => Inbox, {
    description: 'Gives your inbox whenever a notice comes, goes or is read.',
    subscribe: ({ context, args }: Subscribing<SinceArgs>) => follow(context, followInbox, args),
  })
  inboxChanged(@Ctx() { context }: Scope, @Args(() => SinceArgs) _args: SinceArgs) {
    return readInbox(context);
  }

  @FieldResolver(() => SessionType, {
    nullable: true,
    description:
      'The session of an absence, for an "I was there". Null for other kinds, and once you have asked.',
  })
  async sessionToCorrect(@Ctx() scope: Scope, @Root() { kind, about }: Notice) {
    return kind === 'absent' ? (await scope.batch(readSessionsToCorrect, about)).get(about) : null;
  }

  @Action('Marks notices as read. Their mail and push are then not sent.', {
    inbox: [() => Inbox, 'Your inbox.'],
  })
  async noticesMarkRead(
    @Ctx() { context }: Scope,
    @Arg('ids', () => [ID], { nullable: true, description: 'Left out, all of yours.' }) ids?: string[],
  ) {
    return { inbox: await markNoticesRead(context, { ids }) };
  }

  @Query(() => NoticeChoices, { description: 'Your own, for the kinds that you can get.' })
  noticeChoices(@Ctx() { context }: Scope) {
    return readNoticeChoices(context);
  }

  @Action('Saves how you want to be told.', CHOICES)
  async noticeChoicesSet(
    @Ctx() { context }: Scope,
    @Arg('input', () => NoticeChoicesInput) input: NoticeChoicesInput,
  ) {
    return { noticeChoices: await setNoticeChoices(context, input) };
  }

  @Query(() => String, {
    description: "The server's public key, which a browser needs to subscribe to push.",
  })
  pushKey(@Ctx() { context }: Scope) {
    return readPushKey(context);
  }

  @Action('Sends your notices to this browser, until this login ends. Not for API tokens.', CHOICES)
  async pushSubscribe(
    @Ctx() { context }: Scope,
    @Arg('input', () => PushSubscriptionInput) input: PushSubscriptionInput,
  ) {
    await subscribeToPush(context, input);
    return { noticeChoices: await readNoticeChoices(context) };
  }

  @Action('Stops that. Not for API tokens.', CHOICES)
  async pushUnsubscribe(@Ctx() { context }: Scope) {
    await unsubscribeFromPush(context);
    return { noticeChoices: await readNoticeChoices(context) };
  }
}
