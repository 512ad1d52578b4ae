// What has been ticked and typed outlasts a reload, and a visit to the blank roll sheet. A logout empties the storage.

interface Draft {
  picked?: string[];
  pickedArePresent?: boolean;
  fields?: Record<string, string>;
}

export interface DraftStore {
  read: () => Draft;
  keep: (part: Draft) => void;
  forget: () => void;
}

export function draftOf(...owners: string[]): DraftStore {
  const key = `haazir.paper.${owners.join('.')}`;
  const read = () => JSON.parse(sessionStorage.getItem(key) ?? '{}') as Draft;
  return {
    read,
    keep: (part) => sessionStorage.setItem(key, JSON.stringify({ ...read(), ...part })),
    forget: () => sessionStorage.removeItem(key),
  };
}
