// What the page says once the server has spoken.

import { CLAIM_MINUTES, formatDateTime } from '@haazir/schema';
import { MARK_FAILED } from '../../sdk/check-in';
import { SCAN_KEPT } from '../../sdk/kept-scan';
import type { WaitingScan } from '../../sdk/waiting-scan';
import type { OwnScan, Receipt, Refusal } from './gateway';
import { DIGITS_HINT } from './hints';
import type { Action, View } from './view';

export const HOME: Action = ['Go to My Classes', '/student'];
export const SCAN_AGAIN: Action = ['Scan Again or Type the Code', '/student/scan-qr'];
export const NOT_MARKED = { state: 'unmarked', title: 'Not marked yet' } as const;
const SAVED = { state: 'held', title: 'Scan saved' } as const;

export const KEPT: View = { ...NOT_MARKED, detail: `${MARK_FAILED} ${SCAN_KEPT}`, kept: true };

export const KEPT_SCAN_SENT: View = {
  state: 'held',
  title: 'Scan sent',
  detail: 'Unless you were marked already, your professor now has it as “I was there”, and decides.',
  actions: [['See My Requests', '/student/requests'], HOME],
};

export const NO_SCAN: View = {
  state: 'unmarked',
  title: 'No scan to mark',
  detail: "Scan the QR on your professor's screen.",
  actions: [SCAN_AGAIN, HOME],
};

export function marked({ className, markedAt, timeZone, alreadyMarked, late }: Receipt, name?: string): View {
  const detail = `${alreadyMarked ? 'Already marked on ' : ''}${formatDateTime(markedAt, timeZone)}${late ? '. Late, which counts as present.' : ''}`;
  return {
    state: 'marked',
    title: 'Attendance marked',
    subject: className,
    detail,
    actions: [HOME],
    note: name,
  };
}

export function refused({ code, message }: Refusal, retry: Action): View {
  if (code === 'ENROLLMENT_PENDING' || code === 'MARK_HELD')
    return { ...SAVED, detail: message, actions: [HOME] };
  const nextSteps: Record<string, Action[]> = {
    WRONG_CODE: [SCAN_AGAIN],
    SESSION_NOT_STARTED: [retry, SCAN_AGAIN],
  };
  return { ...NOT_MARKED, detail: message, actions: nextSteps[code] ?? [HOME] };
}

/** An earlier scan, as things stand now. */
export function recalled(
  { className, mark, markedAt, timeZone, held, rejected }: OwnScan,
  name: string,
): View {
  if (markedAt && (mark === 'present' || mark === 'late'))
    return marked({ className, markedAt, timeZone, alreadyMarked: false, late: mark === 'late' }, name);
  const view = { subject: className, actions: [HOME], note: name };
  if (held)
    return {
      ...view,
      ...SAVED,
      detail: 'It is still pending. You will be marked present when your professor approves it.',
    };
  const detail = rejected
    ? 'Your professor rejected your request to join, so this scan does not count.'
    : mark
      ? `Your professor has recorded you as ${mark} for this session. Ask them if that is wrong.`
      : 'You have no mark in this session.';
  return {
    ...view,
    state: 'unmarked',
    title: 'Not marked',
    detail,
    ...(!rejected && !mark && { actions: [SCAN_AGAIN, HOME] }),
  };
}

export function logInFirst({ className, college }: WaitingScan): View {
  const mayRegister = college?.selfRegistration !== false;
  return {
    ...NOT_MARKED,
    subject: className,
    detail: mayRegister
      ? `Log in or register within ${CLAIM_MINUTES} minutes, and this scan counts. You need not scan again.`
      : `Log in within ${CLAIM_MINUTES} minutes, and this scan counts. You need not scan again. If you have no account, ask your college's office.`,
    actions: mayRegister
      ? [
          ['Login', '/login'],
          ['Register', '/register'],
        ]
      : [['Login', '/login']],
    note: DIGITS_HINT,
  };
}
