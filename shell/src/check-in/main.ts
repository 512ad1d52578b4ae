// The page behind the QR's link. It marks without React, so that a slow phone has little to fetch.

import './check-in.css';
import { formatDateTime } from '@haazir/schema';
import { clearLoginOf, readLogin } from '../auth/stored-login';
import { send } from './gateway';
import { type Action, show } from './view';

const MARK = `mutation ($qrToken: String!) { result: attendanceMarkByQr(qrToken: $qrToken) {
  checkIn { subjectName markedAt } userErrors { code message } } }`;

const HOME: Action = ['Go to My Classes', '/student'];
const RETRY: Action = ['Try Again', () => location.reload()];

async function checkIn(): Promise<void> {
  const token = readLogin()?.token;
  const { payload, refusal } = await send<{ checkIn?: { subjectName: string; markedAt: string } }>(
    MARK,
    { qrToken: location.hash.slice(1) },
    token,
  );
  if (payload?.checkIn) {
    const { subjectName, markedAt } = payload.checkIn;
    show({
      state: 'marked',
      title: 'Attendance marked',
      subject: subjectName,
      detail: formatDateTime(markedAt),
      actions: [HOME],
    });
  } else if (refusal?.code === 'UNAUTHENTICATED') {
    clearLoginOf(token);
    location.replace(`/login?next=${encodeURIComponent(`/c${location.hash}`)}`);
  } else {
    show({ state: 'unmarked', title: 'Not marked yet', detail: refusal?.message, actions: [RETRY, HOME] });
  }
}

addEventListener('hashchange', () => location.reload());
checkIn().catch(() =>
  show({
    state: 'unmarked',
    title: 'Not marked yet',
    detail: 'Failed to mark attendance. Please try again.',
    actions: [RETRY],
  }),
);
