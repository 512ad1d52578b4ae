import type { TypedDocumentNode } from '@apollo/client';
import { useState } from 'react';

import { type PageQuery, useEvents, useFirstRead } from '@haazir/shell/sdk';

/**
 * The lines of a session's roll that have changed since the page was read, by student, to be shown in place of the page's.
 * Those that come while it is being read again are kept, since that answer may be the older.
 */
export function useLiveRoll<Entry extends { student: { id: string } }>(
  subscription: TypedDocumentNode<
    { rollChanged: { entries: Entry[] } },
    { sessionId: string; since?: string | null }
  >,
  sessionId: string | undefined,
  query: PageQuery<{ serverTime: string }>,
): Map<string, Entry> {
  const since = useFirstRead(query);
  const { loading, failed } = query;
  const [kept, setKept] = useState({
    loading,
    shown: new Map<string, Entry>(),
    sinceRead: new Map<string, Entry>(),
  });
  if (kept.loading !== loading)
    setKept(
      loading
        ? { ...kept, loading, sinceRead: new Map() }
        : { ...kept, loading, shown: failed ? kept.shown : kept.sinceRead },
    );

  useEvents(subscription, since && sessionId ? { sessionId, since } : undefined, (event) => {
    const changed = event?.rollChanged.entries.map((entry) => [entry.student.id, entry] as const) ?? [];
    if (changed.length > 0)
      setKept((old) => ({
        ...old,
        shown: new Map([...old.shown, ...changed]),
        sinceRead: new Map([...old.sinceRead, ...changed]),
      }));
  });
  return kept.shown;
}
