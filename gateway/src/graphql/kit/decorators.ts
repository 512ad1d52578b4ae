import { isUserErrorCode } from '@haazir/schema';
import {
  Arg,
  Field,
  FieldResolver,
  ID,
  type MiddlewareFn,
  Mutation,
  ObjectType,
  UseMiddleware,
} from 'type-graphql';
import { DomainError } from '../../domain/core/domain-error';
import { Day, UserErrorCodeEnum } from './scalars';

// type-graphql's decorators, in forms that cannot be written without a description.

export type TypeOf = NonNullable<Parameters<typeof FieldResolver>[0]>;

/** A field that is always there. */
export function Has(type: TypeOf, description: string): PropertyDecorator {
  return Field(type, { description });
}

/** A field that can be null or left out. Its description says when. */
export function MayHave(type: TypeOf, description: string): PropertyDecorator {
  return Field(type, { description, nullable: true });
}

export function IdArg(name: string, description: string): ReturnType<typeof Arg> {
  return Arg(name, () => ID, { description });
}

export const OVERRIDE_NOTE = 'Kept in the audit trail. An admin must give one to change a locked day.';

export function ReasonArg(): ReturnType<typeof Arg> {
  return Arg('reason', () => String, { description: OVERRIDE_NOTE, nullable: true });
}

export function OnlyArg(): ReturnType<typeof Arg> {
  return Arg('only', () => [String], {
    description: "Saves just these fields of the input, so that someone else's change to the others stays.",
    nullable: true,
  });
}

@ObjectType({ description: 'An expected failure, with a sentence to show to the user.' })
class UserError {
  @Has(() => UserErrorCodeEnum, 'The kind of failure.') code!: string;
  @Has(() => String, 'What went wrong, and what to do.') message!: string;
  @MayHave(() => String, 'The input field at fault. Null when no one field is.') field!: string | null;
}

const withUserErrors: MiddlewareFn = async (_resolver, next) => {
  try {
    return { ...((await next()) as object), userErrors: [] };
  } catch (error) {
    if (!(error instanceof DomainError) || !isUserErrorCode(error.code)) throw error;
    return { userErrors: error.problems.map((problem) => ({ code: error.code, ...problem })) };
  }
};

/** A mutation with a payload type of its own: the given fields, and `userErrors` for a refusal. */
export function Action(description: string, fields: Record<string, [TypeOf, string]> = {}): MethodDecorator {
  return (target, key, descriptor) => {
    const name = String(key);
    class Payload {
      @Has(() => [UserError], 'Why it was refused. Empty on success.') userErrors!: UserError[];
    }
    for (const [field, [type, about]] of Object.entries(fields)) {
      MayHave(type, `${about} Null when there are user errors.`)(Payload.prototype, field);
    }
    const typeName = `${name.charAt(0).toUpperCase()}${name.slice(1)}Payload`;
    ObjectType(typeName, { description: `The result of ${name}.` })(Payload);
    UseMiddleware(withUserErrors)(target, key, descriptor);
    Mutation(() => Payload, { description })(target, key, descriptor);
  };
}

export function TermArg(): ReturnType<typeof Arg> {
  return Arg('termId', () => ID, { description: 'Left out, it covers the open terms.', nullable: true });
}

export function FromArg(): ReturnType<typeof Arg> {
  return Arg('from', () => Day, {
    description: 'The day from which it holds, which may have passed. Left out, or today, it holds from now.',
    nullable: true,
  });
}

export function PreviewArg(): ReturnType<typeof Arg> {
  return Arg('preview', () => Boolean, {
    description: 'Says what it would do, and changes nothing.',
    nullable: true,
  });
}
