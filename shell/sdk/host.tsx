import { type ComponentType, createContext, use } from 'react';
import { followSeatOf } from './admin-path';
import { CONTRACT, type Host, type RemoteModule } from './contract';
import { followZoneOf } from './viewer-zone';

const HostContext = createContext<Host | null>(null);

export function defineRemote(Pages: ComponentType): RemoteModule {
  function Root({ host }: { host: Host }) {
    followSeatOf(host.user);
    return (
      <HostContext value={host}>
        <Pages key={followZoneOf(host.user)} />
      </HostContext>
    );
  }
  return { contract: CONTRACT, Root };
}

/** For the admin's pages, which a duty holder sees too: whether to offer something. */
export function useCan(): (capability: string) => boolean {
  const { role, can } = useHost().user;
  return (capability) => role === 'college_admin' || can?.includes(capability) === true;
}

export function useHost(): Host {
  const host = use(HostContext);
  if (!host) throw new Error('useHost works only inside defineRemote');
  return host;
}
