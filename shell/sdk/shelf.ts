// What a browser keeps for one person, through a reload and a closed browser. Shared with the check-in page: no React.

import { type IDBPDatabase, type IDBPObjectStore, openDB } from 'idb';

const STORE = 'kept';
/** The name of an event in this tab, and of a key in local storage, which the other tabs hear of. */
const CHANGED = 'haazir.kept';

interface Kept<Value> {
  kind: string;
  owner: string;
  /** A copy of what the server has. It goes when its owner's login does. */
  isCopy: boolean;
  value: Value;
}

let opened: Promise<IDBPDatabase> | undefined;

// IndexedDB, because local storage is written to disk up to a minute late, and a phone may close the browser sooner.
function database(): Promise<IDBPDatabase> {
  return (opened ??= openDB('haazir', 1, {
    upgrade: (made) => void made.createObjectStore(STORE, { keyPath: ['kind', 'owner', 'value.id'] }),
    terminated: () => (opened = undefined),
  }));
}

function announce(): void {
  dispatchEvent(new Event(CHANGED));
  localStorage.setItem(CHANGED, '1');
  localStorage.removeItem(CHANGED);
}

/** Calls back when any shelf has changed, in this tab or another. Returns the way to stop. */
export function watchShelves(onChange: () => void): () => void {
  const onStorage = ({ key, newValue }: StorageEvent) => key === CHANGED && newValue && onChange();
  addEventListener(CHANGED, onChange);
  addEventListener('storage', onStorage);
  return () => {
    removeEventListener(CHANGED, onChange);
    removeEventListener('storage', onStorage);
  };
}

export interface Shelf<Value> {
  /** An owner is a user's id. With none, it gives everyone's. */
  all: (owner?: string) => Promise<Value[]>;
  put: (owner: string, ...values: Value[]) => Promise<void>;
  remove: (owner: string, ...ids: string[]) => Promise<void>;
}

type Writing = IDBPObjectStore<unknown, [typeof STORE], typeof STORE, 'readwrite'>;

async function change(work: (store: Writing) => Promise<unknown>[]): Promise<void> {
  const transaction = (await database()).transaction(STORE, 'readwrite');
  const written = work(transaction.store);
  // Left to itself, it commits only once the page has heard back, so a reload just after a tap would take it back.
  if ('commit' in transaction) transaction.commit();
  await Promise.all([...written, transaction.done]);
  announce();
}

/** `copies` go at logout. `work` is what only this browser has, and waits for its owner to log in again. */
export function shelf<Value extends { id: string }>(kind: string, holds: 'copies' | 'work'): Shelf<Value> {
  return {
    async all(owner) {
      const prefix = owner === undefined ? [kind] : [kind, owner];
      const range = IDBKeyRange.bound(prefix, [...prefix, []]);
      return ((await (await database()).getAll(STORE, range)) as Kept<Value>[]).map(({ value }) => value);
    },
    put: (owner, ...values) =>
      change((store) => values.map((value) => store.put({ kind, owner, isCopy: holds === 'copies', value }))),
    remove: (owner, ...ids) => change((store) => ids.map((id) => store.delete([kind, owner, id]))),
  };
}

export async function forgetCopiesOfAllBut(userId: string | undefined): Promise<void> {
  const { store, done } = (await database()).transaction(STORE, 'readwrite');
  for (let cursor = await store.openCursor(); cursor; cursor = await cursor.continue()) {
    const { owner, isCopy } = cursor.value as Kept<unknown>;
    if (isCopy && owner !== userId) await cursor.delete();
  }
  await done;
}
