import type { WebConfig } from '@haazir/schema';
import { deviceId, STILL_TRYING, untilAnswered } from '../../sdk/check-in';
import { readLogin } from '../auth/stored-login';
import { fetchConfig } from '../config/fetch-config';
import { show } from './view';

export interface Refusal {
  code: string;
  message: string;
}

export interface Answer {
  checkIn?: { className: string; markedAt: string; alreadyMarked: boolean } | null;
  scanClaim?: { secret: string; className: string; college: { id: string; name: string } | null } | null;
  /** Why it was refused, whether at the top level or in the payload. */
  refusal?: Refusal;
}

interface Body {
  data?: { result: Answer & { userErrors: Refusal[] } } | null;
  errors?: { message: string; extensions: { code: string } }[];
}

let config: WebConfig | undefined;

export async function webConfig(): Promise<WebConfig> {
  return (config ??= await fetchConfig());
}

async function post(query: string, variables: object): Promise<Answer> {
  const token = readLogin()?.token;
  const response = await fetch(`${(await webConfig()).gateway}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors: [error] = [] } = (await response.json()) as Body;
  if (data) return { ...data.result, refusal: data.result.userErrors[0] };
  if (!error || error.extensions.code === 'UNAVAILABLE') throw new Error('No verdict');
  return { refusal: { code: error.extensions.code, message: error.message } };
}

function send(query: string, variables: object): Promise<Answer> {
  const onRetry = () =>
    show({ state: 'working', title: 'Not marked yet', detail: `${STILL_TRYING} Keep this page open.` });
  return untilAnswered(() => post(query, variables), { onRetry });
}

const RECEIPT = '{ checkIn { className markedAt alreadyMarked } userErrors { code message } }';

export function markByQr(qrToken: string): Promise<Answer> {
  const query = `mutation ($qrToken: String!, $device: String) { result: attendanceMarkByQr(qrToken: $qrToken, device: $device) ${RECEIPT} }`;
  return send(query, { qrToken, device: deviceId() });
}

export function markByClaim(claim: string, join: boolean): Promise<Answer> {
  const query = `mutation ($claim: String!, $join: Boolean, $device: String) { result: attendanceMarkByClaim(claim: $claim, join: $join, device: $device) ${RECEIPT} }`;
  return send(query, { claim, join, device: deviceId() });
}

export function createClaim(qrToken: string): Promise<Answer> {
  const query =
    'mutation ($qrToken: String!) { result: scanClaimCreate(qrToken: $qrToken) { scanClaim { secret className college { id name } } userErrors { code message } } }';
  return send(query, { qrToken });
}
