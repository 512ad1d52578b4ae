import { type DocumentNode, gql, type OperationVariables, type TypedDocumentNode } from '@apollo/client';
import { useApolloClient } from '@apollo/client/react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';

import { useHost } from './host';
import type { PageQuery } from './page-query';

const CLASSES_CHANGED = gql`
  subscription ClassesChanged($since: DateTime) {
    classesChanged(since: $since) {
      noticedAt
    }
  }
`;

const RESUBSCRIBE_MS = 5000;
const LONGEST_TIMER_MS = 3_600_000;
/** A hall's phones all see a session start or end at the same moment, and must not all ask then. */
const HALL_SPREAD_MS = 5000;

type TimedQuery = PageQuery<{ serverTime: string }>;

/**
 * When the page was first read, for a subscription's `since`: the gateway then says at once if it has missed anything,
 * after a reconnection too. Undefined until the answer has come. A page that failed to load has missed everything.
 */
export function useFirstRead({ data, loading, failed }: TimedQuery): string | undefined {
  const [since, setSince] = useState<string>();
  if (!since && !loading && (data || failed)) setSince(failed ? new Date(0).toISOString() : data?.serverTime);
  return since;
}

/**
 * Holds a subscription, once it has variables. Its data goes into the cache. If the server ends it, as when its database is
 * away, it is opened again, and `onEvent` is called with nothing.
 */
export function useEvents<Data, Variables extends OperationVariables>(
  subscription: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | undefined,
  onEvent: (data: Data | undefined) => void,
): void {
  const client = useApolloClient();
  const heard = useEffectEvent(onEvent);
  const key = variables && JSON.stringify(variables);

  useEffect(() => {
    if (!key) return;
    let retry: ReturnType<typeof setTimeout> | undefined;
    const query = subscription as TypedDocumentNode<unknown, OperationVariables>;
    const open = () =>
      client.subscribe({ query, variables: JSON.parse(key) as OperationVariables }).subscribe({
        next: ({ data }) => heard(data as Data | undefined),
        complete() {
          retry = setTimeout(() => {
            opened = open();
            heard(undefined);
          }, RESUBSCRIBE_MS);
        },
      });
    let opened = open();
    return () => {
      opened.unsubscribe();
      clearTimeout(retry);
    };
  }, [client, subscription, key]);
}

/** Holds a subscription, and calls `onChange` after its events, at most once a second. */
export function useLiveReload(
  subscription: DocumentNode,
  variables: OperationVariables | undefined,
  onChange?: () => void,
): void {
  const pause = useRef<{ timer?: ReturnType<typeof setTimeout>; missed?: boolean }>({});
  useEffect(
    () => () => {
      clearTimeout(pause.current.timer);
      pause.current = {};
    },
    [],
  );
  useEvents(subscription, variables, function onEvent() {
    pause.current.missed = pause.current.timer !== undefined;
    if (pause.current.missed) return;
    onChange?.();
    pause.current.timer = setTimeout(() => {
      pause.current.timer = undefined;
      if (pause.current.missed) onEvent();
    }, 1000);
  });
}

/**
 * Sessions start and end by the clock, with no event. This reloads at the next of the given moments, measured
 * from the server's time in the same answer, so the device's own clock plays no part.
 */
export function useReloadAt(
  moments: (string | null | undefined)[],
  serverTime: string | undefined,
  reload: () => void,
  spreadMs = 0,
): void {
  const now = serverTime ? Date.parse(serverTime) : Infinity;
  const next = Math.min(
    ...moments.map((moment) => (moment ? Date.parse(moment) : 0)).filter((moment) => moment >= now),
  );
  useEffect(() => {
    if (next === Infinity) return;
    // It goes on trying, because a reload that fails brings no new moments.
    let timer = setTimeout(
      function again() {
        reload();
        timer = setTimeout(again, RESUBSCRIBE_MS);
      },
      Math.min(next - now + 100, LONGEST_TIMER_MS) + Math.random() * spreadMs,
    );
    return () => clearTimeout(timer);
  }, [next, now, reload, spreadMs]);
}

/** Reloads a professor's or student's page when a class of theirs changes, or one of these sessions starts or ends. */
export function useLiveClasses(
  query: TimedQuery,
  sessions: { startTime: string; endTime: string }[] = [],
): void {
  const since = useFirstRead(query);
  useLiveReload(CLASSES_CHANGED, since ? { since } : undefined, query.reload);
  useReloadAt(
    sessions.flatMap(({ startTime, endTime }) => [startTime, endTime]),
    query.data?.serverTime,
    query.reload,
    useHost().user.role === 'student' ? HALL_SPREAD_MS : 0,
  );
}
