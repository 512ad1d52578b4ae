import { type DocumentNode, gql, type OperationVariables } from '@apollo/client';
import { useApolloClient } from '@apollo/client/react';
import { useEffect, useEffectEvent } from 'react';

import type { PageQuery } from './page-query';

const CLASSES_CHANGED = gql`
  subscription ClassesChanged {
    classesChanged {
      noticedAt
    }
  }
`;

const RESUBSCRIBE_MS = 5000;
const LONGEST_TIMER_MS = 3_600_000;

/**
 * Holds a subscription, whose data goes into the cache, and calls `onChange` after its events, at most once a
 * second. If the server ends it, as when its database is away, it is opened again.
 */
export function useLiveReload(
  subscription: DocumentNode,
  variables: OperationVariables,
  onChange?: () => void,
): void {
  const client = useApolloClient();
  const changed = useEffectEvent(() => onChange?.());
  const key = JSON.stringify(variables);

  useEffect(() => {
    let pause: ReturnType<typeof setTimeout> | undefined;
    let retry: ReturnType<typeof setTimeout> | undefined;
    let missed = false;
    const onEvent = () => {
      missed = pause !== undefined;
      if (missed) return;
      changed();
      pause = setTimeout(() => {
        pause = undefined;
        if (missed) onEvent();
      }, 1000);
    };
    const open = () =>
      client.subscribe({ query: subscription, variables: JSON.parse(key) as OperationVariables }).subscribe({
        next: onEvent,
        complete() {
          retry = setTimeout(() => {
            opened = open();
            onEvent();
          }, RESUBSCRIBE_MS);
        },
      });
    let opened = open();
    return () => {
      opened.unsubscribe();
      clearTimeout(pause);
      clearTimeout(retry);
    };
  }, [client, subscription, key]);
}

/**
 * Sessions start and end by the clock, with no event. This reloads at the next of the given moments, measured
 * from the server's time in the same answer, so the device's own clock plays no part.
 */
export function useReloadAt(
  moments: (string | null | undefined)[],
  serverTime: string | undefined,
  reload: () => void,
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
      Math.min(next - now + 100, LONGEST_TIMER_MS),
    );
    return () => clearTimeout(timer);
  }, [next, now, reload]);
}

/** Reloads a professor's or student's page when a class of theirs changes, or one of these sessions starts or ends. */
export function useLiveClasses(
  query: PageQuery<{ serverTime: string }>,
  sessions: { startTime: string; endTime: string }[] = [],
): void {
  useLiveReload(CLASSES_CHANGED, {}, query.reload);
  useReloadAt(
    sessions.flatMap(({ startTime, endTime }) => [startTime, endTime]),
    query.data?.serverTime,
    query.reload,
  );
}
