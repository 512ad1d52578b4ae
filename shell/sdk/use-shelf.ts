import { useEffect, useState } from 'react';
import type { PageQuery } from './page-query';
import { type Shelf, watchShelves } from './shelf';

const PATIENCE_MS = 2500;

/** What a shelf holds of one person's, as it changes. Undefined until it has been read, and empty if it cannot be. */
export function useShelf<Value>(shelf: Shelf<Value>, owner: string | undefined): Value[] | undefined {
  const [held, setHeld] = useState<{ owner?: string; values: Value[] }>();
  useEffect(() => {
    let latest = 0;
    function read() {
      const turn = ++latest;
      void shelf
        .all(owner)
        .catch(() => [])
        .then((values) => turn === latest && setHeld({ owner, values }));
    }
    read();
    const stop = watchShelves(read);
    return () => {
      latest++;
      stop();
    };
  }, [shelf, owner]);
  return held?.owner === owner ? held?.values : undefined;
}

/** Whether a page should show what is kept: its query has failed, or is being kept waiting, and has nothing to show. */
export function useUnanswered({ data, failed }: PageQuery<unknown>): boolean {
  const [overdue, setOverdue] = useState(false);
  const waiting = data === undefined;
  useEffect(() => {
    const timer = waiting ? setTimeout(() => setOverdue(true), failed ? 0 : PATIENCE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [waiting, failed]);
  return waiting && (failed || overdue);
}
