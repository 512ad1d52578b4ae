import type { OperationVariables, TypedDocumentNode } from '@apollo/client';
import { useApolloClient } from '@apollo/client/react';
import { useCallback } from 'react';

interface UserError {
  code: string;
  message: string;
  field?: string | null;
}

interface Payload {
  userErrors: UserError[];
}

/** The server said no, in words meant for the user. Any other error gets the screen's own fallback message. */
export class Refusal extends Error {
  constructor(readonly userErrors: UserError[]) {
    super(userErrors[0]?.message);
  }

  /** By shape, because the shell and each remote have a copy of this class of their own. */
  static override [Symbol.hasInstance](error: unknown): boolean {
    return error instanceof Error && 'userErrors' in error;
  }
}

/** Whether the call would go through with a reason, as when an admin changes a locked day. */
export function wantsReason(error: unknown): error is Refusal {
  return error instanceof Refusal && error.userErrors.some(({ field }) => field === 'reason');
}

type Accepted<Given> = { [Key in keyof Given]-?: NonNullable<Given[Key]> };

/** A mutation's payload with its fields known to be there, or a thrown `Refusal`. */
export function accepted<Given extends Payload>(payload: Given | undefined): Accepted<Given> {
  if (!payload) throw new Error('The gateway gave no answer');
  if (payload.userErrors.length > 0) throw new Refusal(payload.userErrors);
  return payload as Accepted<Given>;
}

/** A function that runs a mutation whose payload is aliased as `result`, and gives that payload or throws. */
export function useCommand<Result extends Payload, Variables extends OperationVariables>(
  mutation: TypedDocumentNode<{ result: Result }, Variables>,
): (variables: Variables) => Promise<Accepted<Result>> {
  const client = useApolloClient();
  return useCallback(
    async (variables) => {
      const document = mutation as TypedDocumentNode<{ result: Payload }, OperationVariables>;
      const { data } = await client.mutate({ mutation: document, variables });
      return accepted(data?.result as Result | undefined);
    },
    [client, mutation],
  );
}
