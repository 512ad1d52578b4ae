import {
  CombinedGraphQLErrors,
  type DocumentNode,
  gql,
  type OperationVariables,
  type TypedDocumentNode,
} from '@apollo/client';
import { useApolloClient } from '@apollo/client/react';
import type { OperationDefinitionNode, SelectionSetNode } from 'graphql';
import { useMemo } from 'react';

interface UserError {
  code: string;
  message: string;
  field?: string | null;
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

/** Whether the change was not made, but has become a request. */
export function wentForApproval(error: unknown): boolean {
  return error instanceof Refusal && error.userErrors.some(({ code }) => code === 'APPROVAL_NEEDED');
}

/** What to tell the user of a failure: the server's words if it gave any, and otherwise the screen's own. */
export function failureMessage(error: unknown, fallback: string): string {
  if (error instanceof Refusal) return error.message;
  const timedOut = error instanceof Error && error.name === 'TimeoutError';
  return timedOut
    ? `${fallback} The server did not answer in time, so first check whether it went through.`
    : fallback;
}

/** A right that the caller lacks comes as an error of the whole call, but its words are for the user too. */
function explainForbidden(error: unknown): never {
  const forbidden =
    CombinedGraphQLErrors.is(error) &&
    error.errors.find(({ extensions }) => extensions?.code === 'FORBIDDEN');
  throw forbidden ? new Refusal([{ code: 'FORBIDDEN', message: forbidden.message }]) : error;
}

type Accepted<Given> = { [Key in keyof Given]-?: NonNullable<Given[Key]> };

const USER_ERRORS = gql`
  {
    userErrors {
      code
      message
      field
    }
  }
`.definitions[0] as OperationDefinitionNode;

/** The same mutation, asking each payload for its user errors too. */
function withUserErrors(mutation: DocumentNode): DocumentNode {
  const widen = (set: SelectionSetNode): SelectionSetNode => ({
    ...set,
    selections: set.selections.map((payload) =>
      'selectionSet' in payload && payload.selectionSet
        ? {
            ...payload,
            selectionSet: {
              ...payload.selectionSet,
              selections: [...payload.selectionSet.selections, ...USER_ERRORS.selectionSet.selections],
            },
          }
        : payload,
    ),
  });
  const definitions = mutation.definitions.map((node) =>
    'operation' in node ? { ...node, selectionSet: widen(node.selectionSet) } : node,
  );
  return { ...mutation, definitions };
}

/**
 * A function that runs a mutation whose payload is aliased as `result`. It asks for the user errors itself, and throws
 * them as a `Refusal`. Otherwise it gives the payload, with its fields known to be there.
 */
export function useCommand<Result, Variables extends OperationVariables>(
  mutation: TypedDocumentNode<{ result: Result }, Variables>,
): (variables: Variables) => Promise<Accepted<Result>> {
  const client = useApolloClient();
  return useMemo(() => {
    const document: TypedDocumentNode<{ result: { userErrors: UserError[] } }> = withUserErrors(mutation);
    return async (variables) => {
      const { data } = await client.mutate({ mutation: document, variables }).catch(explainForbidden);
      if (!data) throw new Error('The gateway gave no answer');
      if (data.result.userErrors.length > 0) throw new Refusal(data.result.userErrors);
      return data.result as object as Accepted<Result>;
    };
  }, [client, mutation]);
}
