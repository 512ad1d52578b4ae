import { Arg, Ctx, ID, InputType, ObjectType, Query, Resolver } from 'type-graphql';
import { createApiToken, listApiTokens, revokeApiToken } from '../../domain/identity/api-tokens';
import { Action, Has, IdArg } from '../kit/decorators';
import { DateTime } from '../kit/scalars';
import type { Scope } from '../kit/scope';

@InputType('ApiTokenInput', { description: 'A new API token.' })
@ObjectType('ApiTokenSettings')
class ApiTokenInput {
  @Has(() => String, 'What it is for.') name!: string;
  @Has(() => Boolean, 'A read-only token changes nothing, and gets no pass codes or QRs.') readOnly!: boolean;
}

@ObjectType('ApiToken', {
  description: "Lets a program act with its owner's rights, short of managing credentials.",
})
class ApiTokenType extends ApiTokenInput {
  @Has(() => ID, 'Its id, which is not its secret.') id!: string;
  @Has(() => DateTime, 'When it was created.') createdAt!: Date;
  @Has(() => DateTime, 'When it was last used, to within an hour.') lastUsedAt!: Date;
}

@Resolver()
export class ApiTokenResolver {
  @Query(() => [ApiTokenType], {
    description: 'Your working API tokens, newest first: 20 at most. Not for API tokens.',
  })
  apiTokens(@Ctx() { context }: Scope) {
    return listApiTokens(context);
  }

  @Action('Creates an API token. Not for API tokens.', {
    apiToken: [() => ApiTokenType, 'The new token.'],
    secret: [() => String, 'The bearer value, which is shown only here.'],
  })
  async apiTokenCreate(@Ctx() { context }: Scope, @Arg('input', () => ApiTokenInput) input: ApiTokenInput) {
    const { token, secret } = await createApiToken(context, input);
    return { apiToken: token, secret };
  }

  @Action('Revokes an API token at once. Not for API tokens.', { deletedId: [() => ID, "The token's id."] })
  async apiTokenRevoke(@Ctx() { context }: Scope, @IdArg('id', 'The token.') id: string) {
    return { deletedId: (await revokeApiToken(context, { id })).id };
  }
}
