// One person's dealings with the check-in page: whose a scan is, and what is done with it.

import { CLAIM_MINUTES, formatTime, MINUTE } from '@haazir/schema';
import { fingerprintOf } from '../../sdk/check-in';
import { watchScan } from '../../sdk/kept-scan';
import {
  clearWaitingScan,
  expiryNotice,
  keepWaitingScan,
  readWaitingScan,
  settleWaitingScan,
  type WaitingScan,
} from '../../sdk/waiting-scan';
import { logOut } from '../auth/log-out';
import { clearLoginOf, lastUser, type Login, readLogin } from '../auth/stored-login';
import { fetchConfig } from '../config/fetch-config';
import type { Answer, gatewayFor } from './gateway';
import { clearTabScan, keepTabScan, readTabScan } from './tab-scan';
import {
  HOME,
  KEPT,
  logInFirst,
  marked,
  NO_SCAN,
  NOT_MARKED,
  recalled,
  refused,
  SCAN_AGAIN,
} from './verdicts';
import type { Action, View } from './view';

/** After this long, whoever logs in is asked whether the scan is theirs. */
const FRESH_MS = 3 * MINUTE;
/** Refusals that a claim can outlast. */
const MENDABLE = ['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_ENROLLED'];

export interface Visit {
  login: Login | null;
  gateway: ReturnType<typeof gatewayFor>;
  /** A button that takes a further step. */
  button: (label: string, step: Step) => Action;
  /** Says that the server has not answered yet, and what that means. */
  showWaiting: (isKept?: boolean) => void;
}

export type Step = (visit: Visit) => Promise<View>;

const switchAccount: Step = async () => {
  logOut((await fetchConfig()).gateway);
  location.assign('/login');
  return { state: 'working', title: 'Logging out…' };
};

const discard: Step = () => {
  clearWaitingScan();
  return Promise.resolve({ ...NO_SCAN, title: 'Scan discarded' });
};

function verdict({ login }: Visit, { checkIn, refusal }: Answer, retry: Action): View {
  if (checkIn && login) settleWaitingScan(login.user.id, checkIn.classId);
  return checkIn
    ? marked(checkIn, login?.user.name)
    : refusal
      ? { ...refused(refusal, retry), note: login?.user.name }
      : NO_SCAN;
}

/** Says what stands between a waiting scan and its mark. */
function offer({ login, button }: Visit, waiting: WaitingScan, code: string): View {
  const view = { ...NOT_MARKED, subject: waiting.className, note: login?.user.name };
  if (code === 'NOT_ENROLLED')
    return {
      ...view,
      detail: 'You are not in this class yet.',
      actions: [button('Join and Mark Attendance', redeem(waiting, true)), HOME],
    };
  if (code === 'FORBIDDEN')
    return {
      ...view,
      detail: 'Only a student can mark attendance.',
      actions: [button('Login as a Student', switchAccount)],
    };
  clearLoginOf(login?.token);
  return logInFirst(waiting);
}

function redeem(waiting: WaitingScan, join = false): Step {
  return async (visit) => {
    const userId = visit.login?.user.id;
    keepWaitingScan(waiting, userId);
    const answer = await visit.gateway.markByClaim(waiting.secret, join);
    const code = answer.refusal?.code ?? '';
    if (MENDABLE.includes(code)) return offer(visit, waiting, code);
    clearWaitingScan();
    keepTabScan(userId, { qrToken: waiting.qrToken, used: true });
    return verdict(visit, answer, SCAN_AGAIN);
  };
}

/** A scan that is nobody's yet counts unasked only while it is fresh, on a phone that was not last someone else's. */
const handleWaitingScan: Step = async (visit) => {
  const { login, gateway, button } = visit;
  const waiting = readWaitingScan(login?.user.id);
  if (!waiting) return NO_SCAN;
  const expire = () => {
    clearWaitingScan();
    return { ...NOT_MARKED, title: 'Not marked', detail: expiryNotice(waiting), actions: [SCAN_AGAIN, HOME] };
  };
  if (waiting.expired) return expire();
  if (login?.user.role !== 'student') return offer(visit, waiting, login ? 'FORBIDDEN' : 'UNAUTHENTICATED');
  if (waiting.owner) return redeem(waiting)(visit);

  const { serverTime = '' } = await gateway.readTime();
  const scannedAt = Date.parse(waiting.expiresAt) - CLAIM_MINUTES * MINUTE;
  const age = Math.max(Date.now() - waiting.madeAt, Date.parse(serverTime) - scannedAt);
  if (age > CLAIM_MINUTES * MINUTE) return expire();
  const ownPhone = !waiting.lastUser || waiting.lastUser === fingerprintOf(login.user.id);
  if (ownPhone && age < FRESH_MS) return redeem(waiting)(visit);
  return {
    state: 'unmarked',
    title: 'Is this your scan?',
    subject: `Mark ${login.user.name} present in ${waiting.className}?`,
    detail: `The QR was scanned on this phone${scannedAt ? ` at ${formatTime(scannedAt, readLogin()?.user.timeZone)}` : ''}. Nobody is marked yet.`,
    actions: [
      button('Mark Me Present', redeem(waiting)),
      button('Login as Someone Else', switchAccount),
      button('Discard the Scan', discard),
    ],
  };
};

/** 'kept' when the answer never came, or came too late to be a mark. */
async function markOrKeep({ gateway, showWaiting }: Visit, { user }: Login, qrToken: string) {
  if (user.role !== 'student') return gateway.markByQr(qrToken, showWaiting);
  const watch = watchScan(user.id, qrToken);
  let over = false;
  const onSilence = () => void watch.keep().then((kept) => over || showWaiting(kept));
  try {
    const answer = await gateway.markByQr(qrToken, onSilence).finally(() => (over = true));
    const code = answer.refusal?.code;
    return (await watch.settle(code)) && code !== 'UNAUTHENTICATED' ? 'kept' : answer;
  } catch (error) {
    if (await watch.keep()) return 'kept';
    throw error;
  }
}

/** A QR that has just been read. If it is refused, a scan that was waiting goes on waiting. */
export function scan(qrToken: string): Step {
  return async (visit) => {
    const { login, gateway, button } = visit;
    const [userId, usedBy] = [login?.user.id, lastUser()];
    keepTabScan(userId, { qrToken, used: false });
    const tried = login && (await markOrKeep(visit, login, qrToken));
    if (tried === 'kept')
      return { ...KEPT, actions: [button('Try Again', scan(qrToken)), HOME], note: login?.user.name };
    let answer: Answer = tried ?? {};
    const code = login ? (answer.refusal?.code ?? '') : 'UNAUTHENTICATED';
    // Whoever scanned has logged out meanwhile, and must leave no scan behind.
    if (login && readLogin()?.token !== login.token) return NO_SCAN;
    if (MENDABLE.includes(code)) answer = await gateway.createClaim(qrToken);
    if (answer.scanClaim) {
      clearTabScan();
      const made = { ...answer.scanClaim, qrToken, madeAt: Date.now(), lastUser: usedBy };
      const earlier = readWaitingScan(userId);
      const view = offer(visit, keepWaitingScan(made, code === 'NOT_ENROLLED' ? userId : undefined), code);
      if (!earlier || earlier.expired || earlier.classId === made.classId) return view;
      return {
        ...view,
        detail: `${view.detail} It replaces the earlier scan for ${earlier.className}, which will not count.`,
      };
    }
    if (answer.checkIn ?? ['ENROLLMENT_PENDING', 'MARK_HELD', 'MARKED_BY_HAND'].includes(code))
      keepTabScan(userId, { qrToken, used: true });
    const view = verdict(visit, answer, button('Try Again', scan(qrToken)));
    const waiting = readWaitingScan(userId);
    if (!waiting || waiting.expired) return view;
    const actions = [button('Use the Earlier Scan', handleWaitingScan), ...(view.actions ?? [])];
    return { ...view, actions, note: `Your earlier scan for ${waiting.className} is still waiting.` };
  };
}

/** The page with no QR in its address: after a login, a reload, or Back. Only a reload sends a scan again. */
export function resume(reloaded: boolean): Step {
  return async (visit) => {
    const { login, gateway } = visit;
    const last = readTabScan(login?.user.id);
    if (!last || (!reloaded && readWaitingScan(login?.user.id))) return handleWaitingScan(visit);
    if (reloaded && !last.used) return scan(last.qrToken)(visit);
    const { myScan } = login ? await gateway.readScan(last.qrToken) : {};
    return myScan && login ? recalled(myScan, login.user.name) : NO_SCAN;
  };
}
