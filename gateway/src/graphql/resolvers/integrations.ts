import { SERVICE_SCOPES, type ServiceScope, WEBHOOK_EVENTS, type WebhookEvent } from '@haazir/schema';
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
} from 'type-graphql';
import type { Class } from '../../db/entities/class';
import type { User } from '../../db/entities/user';
import { can } from '../../domain/access/capabilities';
import { holds } from '../../domain/access/classes';
import {
  createServiceToken,
  listServiceTokens,
  revokeServiceToken,
} from '../../domain/identity/service-tokens';
import { setClassExternalId, setUsersExternalId } from '../../domain/integrations/external-ids';
import {
  createWebhook,
  deleteWebhook,
  listDeliveries,
  listWebhooks,
  renewWebhookSecret,
  resendDelivery,
  testWebhook,
  updateWebhook,
} from '../../domain/integrations/webhooks';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { DateTime, enumOf } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType, UserType } from '../types';

const DeliveryStateEnum = enumOf(
  'DeliveryState',
  ['waiting', 'sent', 'failed'],
  'A failed one is not tried again by itself.',
);

@InputType('WebhookInput', { description: 'Where to send which events.' })
@ObjectType('WebhookSettings')
class WebhookInput {
  @Has(() => String, 'A public HTTPS address.') url!: string;
  @Has(() => [String], `Of ${Object.keys(WEBHOOK_EVENTS).join(', ')}.`) events!: WebhookEvent[];
}

@ObjectType({ description: "A receiver of a college's events." })
class Webhook extends WebhookInput {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => DateTime, 'When it was made.') createdAt!: Date;
  @MayHave(() => DateTime, 'When it answered 410, which switches it off. Null while it is on.')
  disabledAt?: Date;
}

@ObjectType({ description: 'One event for one webhook. It is kept for 30 days.' })
class WebhookDelivery {
  @Has(() => ID, 'Its `webhook-id`, the same on every try.') id!: string;
  @Has(() => String, "Its webhook's address.") url!: string;
  @Has(() => String, "The event's type.") type!: string;
  @Has(() => String, 'The JSON that is sent.') body!: string;
  @Has(() => DateTime, 'When it happened.') createdAt!: Date;
  @Has(() => DeliveryStateEnum, 'How far it has got.') state!: string;
  @Has(() => Int, 'How often it has been tried.') attempts!: number;
  @MayHave(() => String, 'Why the last try failed. Null if it did not.') error?: string;
  @MayHave(() => DateTime, 'Null unless it is waiting.') nextAttemptAt?: Date;
}

const SCOPES = `Of ${Object.keys(SERVICE_SCOPES).join(', ')}.`;

@InputType({ description: 'A new service token.' })
class ServiceTokenInput {
  @Has(() => String, 'What it is for, as the audit trail will name it.') name!: string;
  @Has(() => [String], SCOPES) scopes!: ServiceScope[];
  @Has(() => Int, 'In how many days it expires, up to 730.') days!: number;
}

@ObjectType({ description: 'Lets a program act for the college, and outlives the admin who made it.' })
class ServiceToken {
  @Has(() => ID, 'Its id, which is not its secret.') id!: string;
  @Has(() => String, 'What it is for.') name!: string;
  @Has(() => [String], SCOPES) scopes!: string[];
  @Has(() => DateTime, 'When it was made.') createdAt!: Date;
  @Has(() => DateTime, 'When it stops working.') expiresAt!: Date;
  @MayHave(() => DateTime, 'To within an hour. Null if it never was.') lastUsedAt?: Date;
}

const DeliveryConnection = connectionOf('WebhookDelivery', () => WebhookDelivery);
const BY_LOGIN = 'For admins, and not for API tokens.';
const HookArg = () => IdArg('id', 'The webhook.');

@Resolver()
export class IntegrationResolver {
  @Query(() => [Webhook], { description: "Your college's, at most ten. For admins." })
  webhooks(@Ctx() { context }: Scope) {
    return listWebhooks(context);
  }

  @Query(() => DeliveryConnection, {
    description: "Those of your college's webhooks, newest first. For admins.",
  })
  async webhookDeliveries(
    @Ctx() { context }: Scope,
    @Args(() => PageArgs) page: PageArgs,
    @Arg('undelivered', () => Boolean, {
      nullable: true,
      description: 'Only those that wait, or have failed.',
    })
    undelivered?: boolean,
  ) {
    return connect(await listDeliveries(context, { ...page, undelivered }));
  }

  @Action(`Adds a webhook, which gets the events from now on. ${BY_LOGIN}`, {
    webhook: [() => Webhook, 'The new webhook.'],
    secret: [() => String, 'What its deliveries are signed with. It is shown only here.'],
  })
  webhookCreate(@Ctx() { context }: Scope, @Arg('input', () => WebhookInput) input: WebhookInput) {
    return createWebhook(context, input);
  }

  @Action(`Changes a webhook, and switches it on. ${BY_LOGIN}`, { webhook: [() => Webhook, 'As saved.'] })
  async webhookUpdate(
    @Ctx() { context }: Scope,
    @HookArg() id: string,
    @Arg('input', () => WebhookInput) input: WebhookInput,
  ) {
    return { webhook: await updateWebhook(context, { ...input, id }) };
  }

  @Action(`Deletes a webhook, with its deliveries. ${BY_LOGIN}`, { deletedId: [() => ID, 'Its id.'] })
  webhookDelete(@Ctx() { context }: Scope, @HookArg() id: string) {
    return deleteWebhook(context, { id }).then(() => ({ deletedId: id }));
  }

  @Action(`Gives a webhook a new secret. The old one signs too, for a day. ${BY_LOGIN}`, {
    secret: [() => String, 'It is shown only here.'],
  })
  async webhookRenewSecret(@Ctx() { context }: Scope, @HookArg() id: string) {
    return { secret: await renewWebhookSecret(context, { id }) };
  }

  @Action('Queues an event of the type `test`. For admins.')
  webhookTest(@Ctx() { context }: Scope, @HookArg() id: string) {
    return testWebhook(context, { id });
  }

  @Action('Sends a delivery again, under the same id. For admins.')
  webhookDeliveryResend(@Ctx() { context }: Scope, @IdArg('id', 'The delivery.') id: string) {
    return resendDelivery(context, { id });
  }

  @Query(() => [ServiceToken], { description: `Your college's, at most 20, expired ones too. ${BY_LOGIN}` })
  serviceTokens(@Ctx() { context }: Scope) {
    return listServiceTokens(context);
  }

  @Action(`Creates a service token. ${BY_LOGIN}`, {
    serviceToken: [() => ServiceToken, 'The new token.'],
    secret: [() => String, 'The bearer value, which is shown only here.'],
  })
  serviceTokenCreate(
    @Ctx() { context }: Scope,
    @Arg('input', () => ServiceTokenInput) input: ServiceTokenInput,
  ) {
    return createServiceToken(context, input);
  }

  @Action(`Revokes a service token at once. ${BY_LOGIN}`, { deletedId: [() => ID, 'Its id.'] })
  serviceTokenRevoke(@Ctx() { context }: Scope, @IdArg('id', 'The token.') id: string) {
    return revokeServiceToken(context, { id }).then(() => ({ deletedId: id }));
  }
}

const ExternalIdArg = () =>
  Arg('externalId', () => String, {
    nullable: true,
    description: 'Unique in the college. Left out, it is cleared.',
  });
const ExternalIdField = () =>
  FieldResolver(() => String, {
    nullable: true,
    description:
      "Its id in another of the college's systems. Null when it has none, or you are not of that college's office.",
  });

function externalIdOf({ context: { actor } }: Scope, { college, externalId }: User | Class) {
  const isOfOffice =
    actor && [can.viewCollege, can.managePeople, can.allotClasses].some((right) => holds(actor, right));
  return isOfOffice && college?.id === actor.collegeId ? externalId : null;
}

@Resolver(() => UserType)
export class UserExternalIdResolver {
  @ExternalIdField()
  externalId(@Ctx() scope: Scope, @Root() user: User) {
    return externalIdOf(scope, user);
  }

  @Action("Sets a member's id in another system. For admins and the office.", {
    user: [() => UserType, 'The account.'],
  })
  async userSetExternalId(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The account.') id: string,
    @ExternalIdArg() externalId?: string,
  ) {
    return { user: await setUsersExternalId(context, { id, externalId }) };
  }
}

@Resolver(() => ClassType)
export class ClassExternalIdResolver {
  @ExternalIdField()
  externalId(@Ctx() scope: Scope, @Root() taught: Class) {
    return externalIdOf(scope, taught);
  }

  @Action("Sets a class's id in another system. For admins and the office.", {
    class: [() => ClassType, 'The class.'],
  })
  async classSetExternalId(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') id: string,
    @ExternalIdArg() externalId?: string,
  ) {
    return { class: await setClassExternalId(context, { id, externalId }) };
  }
}
