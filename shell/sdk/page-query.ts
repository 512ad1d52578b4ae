import type { OperationVariables, TypedDocumentNode } from '@apollo/client';
import { useApolloClient, useQuery } from '@apollo/client/react';
import { useCallback, useEffect, useEffectEvent, useState } from 'react';

export interface PageQuery<Data> {
  /** The latest that arrived. It stays through a reload, and through a reload that fails. */
  data: Data | undefined;
  loading: boolean;
  /** What is shown belongs to the filters from before. */
  outdated?: boolean;
  failed: boolean;
  reload: () => void;
}

interface Options {
  /** Waits for the server, where a cached answer would mislead: a clock, or a code. */
  fresh?: boolean;
}

/** Shows what the cache has at once, and always asks the server too. */
export function usePageQuery<Data, Variables extends OperationVariables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  { fresh = false }: Options = {},
): PageQuery<Data> {
  const { data, previousData, loading, error, refetch } = useQuery(
    document as TypedDocumentNode<unknown, OperationVariables>,
    {
      variables,
      fetchPolicy: fresh ? 'network-only' : 'cache-and-network',
      nextFetchPolicy: (current, { reason, initialFetchPolicy }) =>
        reason === 'after-fetch' ? 'cache-first' : initialFetchPolicy,
      // A reload that joined a request already on its way could miss the change that prompted it.
      context: { queryDeduplication: false },
    },
  );
  // A failure shows through `failed`.
  const reload = useCallback(() => void refetch().catch(() => undefined), [refetch]);
  const shown = (data ?? previousData) as Data | undefined;
  const isShown = shown !== undefined;
  useEffect(() => {
    if (!error) return;
    console.warn(error);
    // What is on screen may be stale, and no event will come to say so again.
    const retry = isShown ? setTimeout(reload, 2000 + Math.random() * 4000) : undefined;
    return () => clearTimeout(retry);
  }, [error, isShown, reload]);
  return { data: shown, loading, outdated: isShown && !data, failed: error !== undefined, reload };
}

interface Connection<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/**
 * A page's query, with every page of one of its lists, for a table that sorts and searches in the browser. There is no
 * data until the list is whole, so that nothing is shown, printed or saved from a part of it.
 */
export function useWholeList<Data, Variables extends { after?: string | null }, Node>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => Connection<Node> | null | undefined,
): PageQuery<Data> & { nodes: Node[] } {
  const client = useApolloClient();
  const query = usePageQuery(document, variables);
  const first = query.data && pick(query.data);
  const nextCursor = first?.pageInfo.hasNextPage ? first.pageInfo.endCursor : null;
  const key = JSON.stringify(variables);
  const [rest, setRest] = useState<{ key: string; nodes?: Node[]; failed: boolean }>();

  const readFrom = useEffectEvent(async (cursor: string): Promise<Node[]> => {
    const nodes: Node[] = [];
    for (let after: string | null = cursor; after;) {
      const untyped = document as TypedDocumentNode<unknown, OperationVariables>;
      const { data } = await client.query({
        query: untyped,
        variables: { ...variables, after },
        fetchPolicy: 'no-cache',
      });
      const page = pick(data as Data);
      nodes.push(...(page?.nodes ?? []));
      after = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
    }
    return nodes;
  });

  // A read that a reload has overtaken is still better than none, or a list that reloads often might never show.
  const keep = useEffectEvent((readFor: string, overtaken: boolean, nodes?: Node[]) => {
    const held = rest?.key === key ? rest.nodes : undefined;
    if (readFor === key && !(overtaken && (held ?? !nodes)))
      setRest({ key, nodes: nodes ?? held, failed: !nodes });
  });

  useEffect(() => {
    // After a failure, the first page may be that of other variables.
    if (!nextCursor || query.loading || query.failed) return;
    let overtaken = false;
    readFrom(nextCursor).then(
      (nodes) => keep(key, overtaken, nodes),
      () => keep(key, overtaken),
    );
    return () => void (overtaken = true);
  }, [key, nextCursor, query.loading, query.failed]);

  const nodes = first?.nodes ?? [];
  if (!nextCursor) return { ...query, nodes };
  const later = rest?.key === key ? rest : undefined;
  const failed = query.failed || (later?.failed ?? false);
  return later?.nodes
    ? { ...query, failed, nodes: [...nodes, ...later.nodes] }
    : { ...query, data: undefined, loading: query.loading || !failed, failed, nodes: [] };
}
