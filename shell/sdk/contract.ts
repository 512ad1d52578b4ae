import type { Role } from '@haazir/schema';
import type { ComponentType } from 'react';

/**
 * Raised whenever the shell offers something new that a remote may rely on. A shell runs every remote built for
 * its own number or a lower one, so nothing here is ever removed or changed.
 */
export const CONTRACT = 2;

export interface HostUser {
  id: string;
  name: string;
  email: string;
  role: Role;
  collegeName: string | null;
  confirmed: boolean;
  /** Their college's. Absent for India time, and in the first release's shell. */
  timeZone?: string;
  /** A professor's `viewerCan`, once it is known. An admin can do all that admins do. */
  can?: string[];
  /** A professor's account that does not teach. */
  isClerk?: true;
}

/** Pass one to `notify`, or as the `state` of a navigation. */
export interface Notice {
  type: 'success' | 'error' | 'info';
  message: string;
}

export interface Host {
  user: HostUser;
  /** False while the connection for live updates is down. */
  connected: boolean;
  notify: (notice: Notice) => void;
  /**
   * Saves the file at a gateway path, under the name that the gateway gives it. With `fields`, it is a POST.
   * When the gateway refuses, this and `upload` reject with an error that has `userErrors` and, from release 2, its whole `answer`.
   */
  download: (path: string, fields?: object) => Promise<void>;
  /** Gives such a file, in place of saving it. From contract 2. */
  readFile: (path: string) => Promise<Blob>;
  /** Posts a file to a gateway path, reporting the share that is sent, and gives the JSON answer. */
  upload: (path: string, file: Blob, onProgress?: (share: number) => void) => Promise<unknown>;
  logOut: () => void;
}

/** The one export, `remote`, of the one module that a remote exposes. */
export interface RemoteModule {
  contract: number;
  Root: ComponentType<{ host: Host }>;
}
