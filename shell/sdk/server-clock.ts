import { useCallback, useLayoutEffect, useRef } from 'react';

/** The present by the server's clock, from a freshly read `serverTime`. A laptop's own may be minutes off. */
export function useServerClock(serverTime: string): () => Date {
  const offset = useRef(0);
  useLayoutEffect(() => {
    offset.current = Date.parse(serverTime) - Date.now();
  }, [serverTime]);
  return useCallback(() => new Date(Date.now() + offset.current), []);
}
