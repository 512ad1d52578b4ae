import { Arg, Args, Ctx, ID, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { eraseLeavers, listErasable, setRetention } from '../../domain/people/erasure';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, MayHave } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { UserType } from '../types';

@ObjectType({ description: 'One page of the students who can be erased.' })
class ErasableConnection extends connectionOf('Leaver', () => UserType) {
  @MayHave(() => Int, 'How long the college keeps a leaver. Null for ever.') retentionMonths?: number;
}

@Resolver()
export class RetentionResolver {
  @Query(() => ErasableConnection, {
    description: 'Those who left longer ago than the retention period, longest gone first. For admins.',
  })
  async erasableLeavers(@Ctx() { context }: Scope, @Args(() => PageArgs) args: PageArgs) {
    const { months, page } = await listErasable(context, args);
    return { ...connect(page), retentionMonths: months };
  }

  @Action('Sets how long a leaver is kept. It erases nobody by itself. For admins.')
  retentionSet(
    @Ctx() { context }: Scope,
    @Arg('months', () => Int, { nullable: true, description: 'Left out, for ever.' }) months?: number,
  ) {
    return setRetention(context, { months });
  }

  @Action(
    'Erases leavers for good, and keeps their marks under no name. For admins, and not for API tokens.',
    { erasedCount: [() => Int, 'How many.'] },
  )
  async leaversErase(
    @Ctx() { context }: Scope,
    @Arg('ids', () => [ID], { description: 'At most 500.' }) ids: string[],
  ) {
    return { erasedCount: await eraseLeavers(context, { ids }) };
  }
}
