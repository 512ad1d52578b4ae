import { type Client, createClient } from 'graphql-ws';

const PING_MS = 8000;
const PONG_PATIENCE_MS = 5000;
const FORBIDDEN = 4403;

interface Listeners {
  onUp: () => void;
  onDown: () => void;
  onRefused: () => void;
}

/** The socket for subscriptions. It opens with the first of them, notices a dead line, and never gives up. */
export function createSocket(
  gateway: string,
  connectionParams: { authorization: string; seat?: string },
  { onUp, onDown, onRefused }: Listeners,
): Client {
  let pongTimer: ReturnType<typeof setTimeout> | undefined;
  const socket = createClient({
    url: `${(gateway || location.origin).replace('http', 'ws')}/graphql`,
    connectionParams,
    keepAlive: PING_MS,
    lazyCloseTimeout: 10_000,
    connectionAckWaitTimeout: 20_000,
    retryAttempts: Infinity,
    shouldRetry: () => true,
    // Spread out, so that a hall of phones does not come back in one instant.
    retryWait: (tries) =>
      new Promise((resume) => setTimeout(resume, 500 + Math.random() * Math.min(2000 * 2 ** tries, 8000))),
    on: {
      connected: onUp,
      ping(received) {
        if (!received) pongTimer = setTimeout(() => socket.terminate(), PONG_PATIENCE_MS);
      },
      pong: (received) => received && clearTimeout(pongTimer),
      closed(event) {
        clearTimeout(pongTimer);
        const { code } = event as CloseEvent;
        if (code === FORBIDDEN) onRefused();
        else if (code !== 1000) onDown();
      },
    },
  });
  return socket;
}
