// TypeScript's declarations for workers clash with those for pages, so the little that is used is declared here.

interface WorkerEvent {
  waitUntil: (work: Promise<unknown>) => void;
}

export interface FetchEvent extends WorkerEvent {
  request: Request;
  preloadResponse?: Promise<Response | undefined>;
  respondWith: (response: Promise<Response>) => void;
}

/** What a page asks the worker to keep. */
export interface KeepRequest {
  /** Changes with any deployment. While it does not, there is nothing to fetch. */
  version: string;
  /** The remote of whoever is logged in. The check-in page gives none, and is kept alone. */
  manifestUrl?: string;
}

interface Events {
  install: WorkerEvent;
  activate: WorkerEvent;
  fetch: FetchEvent;
  push: WorkerEvent & { data: { json: () => Record<'id' | 'title' | 'text' | 'path', string> } };
  notificationclick: WorkerEvent & { notification: Notification };
  message: WorkerEvent & { data: KeepRequest };
}

interface WorkerScope {
  addEventListener: <Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void) => void;
  skipWaiting: () => Promise<void>;
  clients: { claim: () => Promise<void>; openWindow: (path: string) => Promise<unknown> };
  registration: Pick<ServiceWorkerRegistration, 'unregister' | 'showNotification'> &
    Partial<Pick<ServiceWorkerRegistration, 'navigationPreload'>>;
}

export const worker = globalThis as object as WorkerScope;
