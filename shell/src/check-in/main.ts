// The page behind the QR's link. It marks without React, so that a slow phone has little to fetch.

import './check-in.css';
import { CLAIM_MINUTES, formatDateTime } from '@haazir/schema';
import { MARK_FAILED } from '../../sdk/check-in';
import { clearLogin, readLogin } from '../auth/stored-login';
import { type Answer, createClaim, markByClaim, markByQr } from './gateway';
import { prefetchApp } from './prefetch-app';
import { clearClaim, DIGITS_HINT, readClaim, storeClaim, type StoredClaim } from './stored-claim';
import { type Action, show, type View } from './view';

const PREFETCH_AFTER_MS = 1000;

const HOME: Action = ['Go to My Classes', '/student'];
const SCAN_AGAIN: Action = ['Scan Again or Type the Code', '/student/scan-qr'];
const RETRY: Action = ['Try Again', () => location.reload()];
const NOT_MARKED = { state: 'unmarked', title: 'Not marked yet' } as const;
const FAILED: View = { ...NOT_MARKED, detail: MARK_FAILED, actions: [RETRY] };

/** Refusals that a claim can outlast. */
const MENDABLE = ['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_ENROLLED'];

const LAST_ANSWER = 'haazir.lastAnswer';

function verdict(answer: Answer): View {
  const { checkIn, refusal } = answer;
  clearClaim();
  // After a login the address no longer holds the QR, and a reload must not turn a tick into "Not marked yet".
  if (!location.hash) sessionStorage.setItem(LAST_ANSWER, JSON.stringify(answer));
  if (checkIn) {
    const detail = `${checkIn.alreadyMarked ? 'Already marked on ' : ''}${formatDateTime(checkIn.markedAt)}`;
    return {
      state: 'marked',
      title: 'Attendance marked',
      subject: checkIn.className,
      detail,
      actions: [HOME],
      note: readLogin()?.user.name,
    };
  }
  if (refusal?.code === 'ENROLLMENT_PENDING')
    return { state: 'held', title: 'Scan saved', detail: refusal.message, actions: [HOME] };
  const nextSteps: Record<string, Action[]> = {
    WRONG_CODE: [SCAN_AGAIN],
    SESSION_NOT_STARTED: [RETRY, SCAN_AGAIN],
  };
  return { ...NOT_MARKED, detail: refusal?.message, actions: nextSteps[refusal?.code ?? ''] ?? [HOME] };
}

function offer(claim: StoredClaim, code: string): View {
  const view = { ...NOT_MARKED, subject: claim.className };
  if (code === 'NOT_ENROLLED') {
    const join: Action = ['Join and Mark Attendance', () => void run(() => redeem(claim, true))];
    return { ...view, detail: 'You are not in this class yet.', actions: [join, HOME] };
  }
  if (code === 'FORBIDDEN') {
    const switchAccount = () => {
      clearLogin();
      location.assign('/login');
    };
    return {
      ...view,
      detail: 'Only a student can mark attendance.',
      actions: [['Login as a Student', switchAccount]],
    };
  }
  if (readLogin()) clearLogin();
  const detail = `Log in or register within ${CLAIM_MINUTES} minutes, and this scan counts. You need not scan again.`;
  return {
    ...view,
    detail,
    actions: [
      ['Login', '/login'],
      ['Register', '/register'],
    ],
    note: DIGITS_HINT,
  };
}

async function redeem(claim: StoredClaim, join: boolean): Promise<View> {
  if (!readLogin()) return offer(claim, 'UNAUTHENTICATED');
  const answer = await markByClaim(claim.secret, join);
  return answer.refusal && MENDABLE.includes(answer.refusal.code)
    ? offer(claim, answer.refusal.code)
    : verdict(answer);
}

async function checkIn(): Promise<View> {
  const qrToken = location.hash.slice(1);
  const waiting = readClaim();
  if (waiting && (!qrToken || qrToken === waiting.qrToken)) return redeem(waiting, false);
  const last = sessionStorage.getItem(LAST_ANSWER);
  if (!qrToken && last) return verdict(JSON.parse(last) as Answer);
  if (!qrToken)
    return { ...NOT_MARKED, detail: "Scan the QR on your professor's screen.", actions: [SCAN_AGAIN] };

  const answer = readLogin() ? await markByQr(qrToken) : undefined;
  const code = answer ? answer.refusal?.code : 'UNAUTHENTICATED';
  if (!code || !MENDABLE.includes(code)) return verdict(answer ?? {});

  const { scanClaim, refusal } = await createClaim(qrToken);
  return scanClaim
    ? offer(storeClaim({ ...scanClaim, qrToken, madeAt: Date.now() }), code)
    : verdict({ refusal });
}

async function run(step: () => Promise<View>): Promise<void> {
  show({ state: 'working', title: 'Marking your attendance…' });
  show(await step().catch(() => FAILED));
}

addEventListener('hashchange', () => location.reload());
void run(checkIn).then(() => setTimeout(() => void prefetchApp().catch(() => undefined), PREFETCH_AFTER_MS));
