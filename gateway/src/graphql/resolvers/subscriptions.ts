import { Args, ArgsType, Ctx, ID, ObjectType, Resolver, Root, Subscription } from 'type-graphql';

import { SECOND } from '@haazir/schema';
import { followOwnClasses } from '../../domain/classes/read';
import { followMarks, readSession } from '../../domain/sessions/read';
import { MarkVersions, readRosterChanges } from '../../domain/sessions/roster';
import { Has } from '../kit/decorators';
import { follow, SinceArgs, type Subscribing } from '../kit/feed';
import { DateTime } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { SessionType } from '../types';
import { RollEntryType } from './roster';

@ArgsType()
class SessionFeedArgs extends SinceArgs {
  @Has(() => ID, 'The session.') sessionId!: string;
}

@ObjectType({ description: 'A hint to read your classes again.' })
class ClassesChange {
  @Has(() => DateTime, 'When the change was noticed.') noticedAt!: Date;
}

@ObjectType({ description: "What has changed on a session's roll." })
class RollChange {
  @Has(
    () => [RollEntryType],
    "Those whose mark has changed since this subscription's last event. Its first event has everyone.",
  )
  entries!: RollEntryType[];
}

@Resolver()
export class SubscriptionResolver {
  @Subscription(() => ClassesChange, {
    description:
      'Fires when one of your classes, its sessions or your place in it changes. For professors and students.',
    subscribe: ({ context, args }: Subscribing<SinceArgs>) => follow(context, followOwnClasses, args),
  })
  classesChanged(@Ctx() { context }: Scope, @Args(() => SinceArgs) _args: SinceArgs): ClassesChange {
    return { noticedAt: context.clock.now() };
  }

  @Subscription(() => SessionType, {
    description:
      'Gives the session whenever its marks change, at most four times a second for each gateway. For staff.',
    subscribe: ({ context, args }: Subscribing<SessionFeedArgs>) =>
      follow(context, (fresh) => followMarks(fresh, { id: args.sessionId }), args),
  })
  attendanceMarked(@Ctx() { context }: Scope, @Args(() => SessionFeedArgs) { sessionId }: SessionFeedArgs) {
    return readSession(context, { id: sessionId });
  }

  @Subscription(() => RollChange, {
    complexity: 300,
    description: "Gives the lines of a session's roll whose marks change, at most once a second. For staff.",
    subscribe: ({ context, args }: Subscribing<SessionFeedArgs>) =>
      follow(context, (fresh) => followMarks(fresh, { id: args.sessionId }), {
        since: args.since,
        restMs: SECOND,
        root: {},
      }),
  })
  async rollChanged(
    @Ctx() { context }: Scope,
    @Root() sent: { marks?: MarkVersions },
    @Args(() => SessionFeedArgs) { sessionId }: SessionFeedArgs,
  ) {
    const { entries, marks } = await readRosterChanges(context, { sessionId, known: sent.marks });
    sent.marks = marks;
    return { entries };
  }
}
