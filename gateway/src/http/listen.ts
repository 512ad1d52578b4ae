import { once } from 'node:events';
import { createServer, type Server } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Config } from '../config';
import { errorCodeOf, OperatorError, reasonOf } from '../operator-error';

interface Place {
  host: string;
  port: number;
}

/** Listens, and returns the port: the system chooses one when asked for 0. */
export async function listenOn(server: Server, { host, port }: Place, setting = 'PORT'): Promise<number> {
  try {
    await once(server.listen({ host, port, backlog: 4096 }), 'listening');
  } catch (error) {
    if (errorCodeOf(error) === 'EADDRINUSE') {
      throw new OperatorError(
        `Port ${port} is already in use: stop what is using it, or set a different ${setting}.`,
      );
    }
    throw new OperatorError(`Cannot listen on HOST ${host} and ${setting} ${port}: ${reasonOf(error)}.`);
  }
  const address = server.address();
  return typeof address === 'object' && address ? address.port : port;
}

/** Fails at once if the port is taken, before seconds are spent on opening the database. */
export async function checkPortIsFree(place: Place): Promise<void> {
  const probe = createServer((socket) => socket.destroy());
  await listenOn(probe, place);
  await once(probe.close(), 'close');
}

function lanAddress(): string | undefined {
  const candidates = Object.entries(networkInterfaces()).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map(({ address }) => ({ name, address })),
  );
  // A container bridge or a VPN is not the network that the room's phones are on.
  const physical = candidates.find(
    ({ name }) => !/^(docker|br-|veth|virbr|vmnet|vEthernet|u?tun|wg|tailscale)/.test(name),
  );
  return (physical ?? candidates[0])?.address;
}

/** The address for people and for the QR. */
export function publicUrlOf({ publicUrl, host, tls }: Config, port: number): string {
  if (publicUrl) return publicUrl;
  const reachable = host === '0.0.0.0' || host === '::' ? (lanAddress() ?? '127.0.0.1') : host;
  return `${tls ? 'https' : 'http'}://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}
