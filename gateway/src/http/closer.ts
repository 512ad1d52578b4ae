import type { Server, ServerResponse } from 'node:http';
import { Server as Listener, type Socket } from 'node:net';

/** A proxy may be writing a request into an idle connection at this moment, and does not send a POST twice. */
const IDLE_GRACE_MS = 250;

/** Returns the way to close the server: it stops accepting, and finishes the requests in hand. */
export function closerOf(server: Server): () => Promise<void> {
  const connections = new Set<Socket>();
  const remember = (socket: Socket) =>
    connections.add(socket.once('close', () => connections.delete(socket)));
  server.on('connection', remember).on('secureConnection', remember);

  return async () => {
    server.prependListener('request', (_request, response: ServerResponse) =>
      response.setHeader('connection', 'close'),
    );
    // The HTTP server's own `close` would cut the idle connections at once.
    const closed = new Promise((resolve) => Listener.prototype.close.call(server, resolve));
    // A busy connection lingers once its answer is out. So does one that a browser opened in advance and never used,
    // which Node does not count as idle.
    const sweep = setInterval(() => {
      server.closeIdleConnections();
      for (const socket of connections) if (socket.bytesRead === 0) socket.destroy();
    }, IDLE_GRACE_MS);
    await closed;
    clearInterval(sweep);
    server.close();
  };
}
