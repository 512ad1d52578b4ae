// Shared with the check-in page, so nothing here may import React.

import { sendWhenPossible, type UnsentCall, unsentCalls } from './unsent';

/** A student may close the page before a hanging network has failed. */
const KEEP_AFTER_MS = 1500;
/** For this long the page's own tries, which can still earn a mark, have the scan to themselves. */
const HEAD_START_MS = 10_000;
/** Refusals that may be due only to the time that has passed since the scan. */
const TOO_LATE = ['WRONG_CODE', 'SESSION_ENDED', 'UNAUTHENTICATED'];

const OUR_QR = /(^|\/c\/?#)[\w-]{24}$/;

export const SCAN_KEPT =
  'Your scan is kept on this phone. If you leave before it counts, it goes to your professor as “I was there”, the next time that Haazir is open with a signal.';

/**
 * Keeps a scan whose answer is slow to come, so that it is sent later as a request. Tell it how the tries ended: it
 * says whether the scan is still kept.
 */
export function watchScan(userId: string, qrToken: string) {
  const scannedAt = Date.now();
  const call: UnsentCall = {
    id: qrToken,
    noun: 'scan',
    label: 'Your scan',
    mutation: `mutation KeptScan($qrToken: String!, $scannedAt: DateTime!) {
      result: correctionRequestCreateByScan(qrToken: $qrToken, scannedAt: $scannedAt) { userErrors { message } } }`,
    variables: { qrToken },
    moments: { scannedAt },
    sentMessage: 'Your scan has been sent. Unless you were marked already, follow it under Requests.',
    notBefore: scannedAt + HEAD_START_MS,
  };
  let kept: Promise<boolean> | undefined;
  async function store() {
    if (!OUR_QR.test(qrToken)) return false;
    // The same QR, scanned again, keeps its first time.
    if (!(await unsentCalls.all(userId)).some(({ id }) => id === qrToken))
      await sendWhenPossible(userId, call);
    return true;
  }
  const keep = () => (kept ??= store().catch(() => false));
  const timer = setTimeout(() => void keep(), KEEP_AFTER_MS);
  return {
    /** No answer has come. */
    keep,
    /** The server has answered, with this code if it refused. */
    async settle(refusal?: string): Promise<boolean> {
      clearTimeout(timer);
      if (!(await kept)) return false;
      if (refusal && TOO_LATE.includes(refusal)) return true;
      await unsentCalls.remove(userId, qrToken).catch(() => undefined);
      return false;
    },
  };
}
