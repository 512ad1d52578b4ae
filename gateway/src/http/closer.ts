import type { Server } from 'node:http';
import type { Socket } from 'node:net';

/** Returns the way to close the server: it stops accepting, and finishes the requests in hand. */
export function closerOf(server: Server): () => Promise<void> {
  const connections = new Set<Socket>();
  const remember = (socket: Socket) =>
    connections.add(socket.once('close', () => connections.delete(socket)));
  server.on('connection', remember).on('secureConnection', remember);

  return async () => {
    const closed = new Promise((resolve) => server.close(resolve));
    // A busy connection lingers once its answer is out. So does one that a browser opened in advance and never used,
    // which Node does not count as idle.
    const sweep = setInterval(() => {
      server.closeIdleConnections();
      for (const socket of connections) if (socket.bytesRead === 0) socket.destroy();
    }, 50);
    await closed;
    clearInterval(sweep);
  };
}
