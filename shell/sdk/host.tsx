import { type ComponentType, createContext, use } from 'react';
import { CONTRACT, type Host, type RemoteModule } from './contract';
import { followZoneOf } from './viewer-zone';

const HostContext = createContext<Host | null>(null);

export function defineRemote(Pages: ComponentType): RemoteModule {
  function Root({ host }: { host: Host }) {
    return (
      <HostContext value={host}>
        <Pages key={followZoneOf(host.user)} />
      </HostContext>
    );
  }
  return { contract: CONTRACT, Root };
}

export function useHost(): Host {
  const host = use(HostContext);
  if (!host) throw new Error('useHost works only inside defineRemote');
  return host;
}
