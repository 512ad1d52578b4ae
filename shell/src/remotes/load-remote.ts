import type { RemoteName } from '@haazir/schema';
import { getInstance } from '@module-federation/enhanced/runtime';
import { CONTRACT, type RemoteModule } from '../../sdk';
import { fetchOnce } from '../config/fetch-once';

const PATIENCE_MS = 15_000;

export type Fault = 'unreachable' | 'slow' | 'newer' | 'broken';

export class RemoteFault extends Error {
  constructor(readonly fault: Fault) {
    super(`The remote is ${fault}`);
  }
}

const loaded = new Map<RemoteName, Promise<RemoteModule>>();

async function fetchRemote(name: RemoteName, manifestUrl: string): Promise<RemoteModule> {
  const federation = getInstance();
  const id = name.replace('-', '_');

  federation?.registerPlugins([{ name: 'head-start', fetch: (url) => fetchOnce(url) }]);
  federation?.registerRemotes([{ name: id, entry: new URL(manifestUrl, location.origin).href }]);
  const exports = await federation
    ?.loadRemote<{ remote?: RemoteModule }>(`${id}/remote`)
    .catch((error: unknown) => {
      console.warn(error);
      throw new RemoteFault('unreachable');
    });
  if (typeof exports?.remote?.contract !== 'number') throw new RemoteFault('broken');
  if (exports.remote.contract > CONTRACT) throw new RemoteFault('newer');
  return exports.remote;
}

/** Loads a remote once for the life of the page. Trying again after a failure is a reload. */
export function loadRemote(name: RemoteName, manifestUrl: string): Promise<RemoteModule> {
  let loading = loaded.get(name);
  if (!loading) {
    const tooSlow = new Promise<never>((_resolve, reject) =>
      setTimeout(() => reject(new RemoteFault('slow')), PATIENCE_MS),
    );
    loading = Promise.race([fetchRemote(name, manifestUrl), tooSlow]);
    loaded.set(name, loading);
  }
  return loading;
}
