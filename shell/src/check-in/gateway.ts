import type { MarkStatus } from '@haazir/schema';
import { deviceId, untilAnswered } from '../../sdk/check-in';
import type { WaitingScan } from '../../sdk/waiting-scan';
import { fetchWithin, WRITE_DEADLINE_MS } from '../api/deadline';
import { fetchConfig } from '../config/fetch-config';

export interface Refusal {
  code: string;
  message: string;
}

export interface Receipt {
  className: string;
  markedAt: string;
  alreadyMarked: boolean;
  late: boolean;
  timeZone: string;
}

export interface OwnScan {
  className: string;
  mark: MarkStatus | null;
  markedAt: string | null;
  timeZone: string;
  held: boolean;
  rejected: boolean;
}

export interface Answer {
  checkIn?: (Receipt & { classId: string }) | null;
  scanClaim?: Omit<WaitingScan, 'qrToken' | 'madeAt'> | null;
  myScan?: OwnScan | null;
  serverTime?: string;
  /** Why it was refused, whether at the top level or in the payload. */
  refusal?: Refusal;
}

interface Body {
  data?: (Answer & { result?: Answer & { userErrors: Refusal[] } }) | null;
  errors?: { message: string; extensions: { code: string } }[];
}

async function post(token: string | undefined, query: string, variables: object): Promise<Answer> {
  const response = await fetchWithin(WRITE_DEADLINE_MS, `${(await fetchConfig()).gateway}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors: [error] = [] } = (await response.json()) as Body;
  if (data && !error) return { ...data, ...data.result, refusal: data.result?.userErrors[0] };
  if (!error || ['UNAVAILABLE', 'BUSY'].includes(error.extensions.code)) throw new Error('No verdict');
  return { refusal: { code: error.extensions.code, message: error.message } };
}

const RECEIPT =
  '{ checkIn { classId className markedAt timeZone alreadyMarked late } userErrors { code message } }';

/** The calls of one login. A try that is repeated after someone else has logged in is still the first person's. */
export function gatewayFor(token: string | undefined, onRetry: () => void) {
  const send = (query: string, variables: object = {}, as = token, onSilence = onRetry) =>
    untilAnswered(() => post(as, query, variables), { onRetry: onSilence });
  return {
    markByQr: (qrToken: string, onSilence: () => void) =>
      send(
        `mutation ($qrToken: String!, $device: String) { result: attendanceMarkByQr(qrToken: $qrToken, device: $device) ${RECEIPT} }`,
        { qrToken, device: deviceId() },
        token,
        onSilence,
      ),
    markByClaim: (claim: string, join: boolean) =>
      send(
        `mutation ($claim: String!, $join: Boolean, $device: String) { result: attendanceMarkByClaim(claim: $claim, join: $join, device: $device) ${RECEIPT} }`,
        { claim, join, device: deviceId() },
      ),
    createClaim: (qrToken: string) =>
      send(
        'mutation ($qrToken: String!) { result: scanClaimCreate(qrToken: $qrToken) { scanClaim { secret classId className expiresAt college { id name selfRegistration } } userErrors { code message } } }',
        { qrToken },
        '',
      ),
    readScan: (qrToken: string) =>
      send(
        'query ($qrToken: String!) { myScan(qrToken: $qrToken) { className mark markedAt timeZone held rejected } }',
        { qrToken },
      ),
    readTime: () => send('{ serverTime }'),
  };
}
