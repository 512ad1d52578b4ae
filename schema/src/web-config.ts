import { type Role, ROLE_LABELS } from './roles';

export const REMOTE_NAMES = ['mf-professor', 'mf-student', 'mf-admin'] as const;
export type RemoteName = (typeof REMOTE_NAMES)[number];

export interface DemoAccount {
  role: Role;
  duty?: 'head' | 'adviser';
  name: string;
  email: string;
  password: string;
  /** Each has a port, and so an origin and a local storage, of its own. */
  port: number;
}

export function demoLabel({ role, duty }: Pick<DemoAccount, 'role' | 'duty'>): string {
  return duty ? { head: 'Head', adviser: 'Adviser' }[duty] : ROLE_LABELS[role];
}

/** `/config.json`, which the shell reads at start-up. */
export interface WebConfig {
  /** The gateway's origin. Empty when it is the shell's own. */
  gateway: string;
  /** The address of each remote's `mf-manifest.json`. */
  remotes: Record<RemoteName, string>;
  /** Whether browsers are to keep the pages, for use with no network. */
  serviceWorker?: boolean;
  /** What the college calls its provider. Absent when there is no single sign-on. */
  ssoName?: string;
  contact: { email: string; phone: string; address: string };
  support: { help?: string; documentation?: string; privacy?: string; terms?: string };
  /** Present only under `haazir demo`. */
  demoAccounts?: DemoAccount[];
}
