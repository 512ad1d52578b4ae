// The QR's token leaves the address as soon as it is read. A reload finds it here, and only for the same person.

import { fingerprintOf } from '../../sdk/check-in';

const KEY = 'haazir.scan';

interface TabScan {
  qrToken: string;
  /** The server has it, so it is only ever asked about, and never sent again. */
  used: boolean;
}

const personOf = (userId?: string) => (userId === undefined ? '' : fingerprintOf(userId));

export function keepTabScan(userId: string | undefined, scan: TabScan): void {
  sessionStorage.setItem(KEY, JSON.stringify({ ...scan, person: personOf(userId) }));
}

export function readTabScan(userId: string | undefined): TabScan | null {
  const scan = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as (TabScan & { person: string }) | null;
  return scan?.person === personOf(userId) ? scan : null;
}

export function clearTabScan(): void {
  sessionStorage.removeItem(KEY);
}
