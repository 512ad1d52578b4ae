import { Arg, Args, Ctx, ID, Query, Resolver } from 'type-graphql';
import { declineAdmin, listAdmins, listWaitingAdmins, setAdminActive } from '../../domain/people/admins';
import { connect, PageArgs } from '../kit/connection';
import { Action, IdArg } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { UserConnection, UserType } from '../types';

@Resolver()
export class AdminResolver {
  @Query(() => UserConnection, {
    description: "Your college's confirmed admins, deactivated ones too, by name. For admins.",
  })
  async admins(@Ctx() { context }: Scope, @Args(() => PageArgs) page: PageArgs) {
    return connect(await listAdmins(context, page));
  }

  @Query(() => UserConnection, {
    description: 'Those who wait to be confirmed as admins of your college. For admins.',
  })
  async waitingAdmins(@Ctx() { context }: Scope, @Args(() => PageArgs) page: PageArgs) {
    return connect(await listWaitingAdmins(context, page));
  }

  @Action('Deletes the account of someone who waits to be an admin. For admins.', {
    deletedId: [() => ID, "The account's id."],
  })
  async adminDecline(@Ctx() { context }: Scope, @IdArg('id', 'The account.') id: string) {
    return { deletedId: (await declineAdmin(context, { id })).id };
  }

  @Action('Deactivates another admin, which revokes their tokens, or lets them log in again. For admins.', {
    user: [() => UserType, 'The account as it now is.'],
  })
  async adminSetActive(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The account.') id: string,
    @Arg('active', () => Boolean) active: boolean,
  ) {
    return { user: await setAdminActive(context, { id, active }) };
  }
}
