import { isLoopback, MINUTE, SECOND } from '@haazir/schema';
import { createTransport } from 'nodemailer';
import * as z from 'zod';
import type { Config } from '../config';
import type { Failure } from '../domain/outbox/delivery';
import { reasonOf } from '../operator-error';

type MailSettings = NonNullable<Config['mail']>;

const tokenAnswer = z.object({
  access_token: z.string().optional(),
  expires_in: z.coerce.number().default(300),
  error: z.string().optional(),
  error_description: z.string().optional(),
});

/** By the client's own credentials, as Microsoft 365 has it, or by a refresh token, as Google does. */
async function fetchToken({
  tokenUrl,
  clientId,
  clientSecret,
  scope,
  refreshToken,
}: NonNullable<MailSettings['oauth']>) {
  const body = new URLSearchParams({
    ...(refreshToken
      ? { grant_type: 'refresh_token', refresh_token: refreshToken }
      : { grant_type: 'client_credentials' }),
    client_id: clientId,
    client_secret: clientSecret,
    ...(scope && { scope }),
  });
  const response = await fetch(tokenUrl, {
    method: 'POST',
    body,
    redirect: 'error',
    signal: AbortSignal.timeout(30 * SECOND),
  });
  const answer = tokenAnswer.safeParse(await response.json().catch(() => null)).data;
  if (!answer?.access_token)
    throw new Error(answer?.error_description ?? answer?.error ?? `status ${response.status}`);
  // A minute early, so that it cannot expire on its way.
  return { token: answer.access_token, expiresAt: Date.now() + answer.expires_in * SECOND - MINUTE };
}

/** Without `patience` it waits as long as RFC 5321 says to: a client that gives up sooner sends its message twice. */
export function openTransport({ url, oauth }: MailSettings, patience?: number) {
  const timeouts = {
    connectionTimeout: patience ?? MINUTE,
    greetingTimeout: patience ?? 5 * MINUTE,
    socketTimeout: patience ?? 10 * MINUTE,
  };
  if (!oauth) return createTransport({ ...timeouts, url });
  return createTransport({
    ...timeouts,
    url: Object.assign(new URL(url), { username: '', password: '' }).href,
    // A token opens the mailbox to whoever reads it.
    requireTLS: !isLoopback(url),
    auth: {
      type: 'OAuth2',
      user: decodeURIComponent(new URL(url).username),
      provisionCallback(_user, _renew, done) {
        fetchToken(oauth).then(
          ({ token, expiresAt }) => done(null, token, expiresAt),
          (error: Error) =>
            done(new Error(`SMTP_OAUTH_TOKEN_URL gave no token: ${reasonOf(error.cause ?? error)}`)),
        );
      },
    },
  });
}

/** Enhanced codes for policy, the sender's address, a sending limit, the system and the protocol; and their usual words. */
const NOT_THE_RECIPIENTS =
  /\b[45]\.([357]\.\d+|1\.[78]|4\.5)\b|sender|relay(ing)? (access )?(denied|not)|unable to relay|authenticat/i;

/** Many servers hold back their refusal of the sender until they are told the recipient, so the words decide. */
export function failureOf(error: unknown): Failure {
  const {
    code,
    command,
    response = '',
    responseCode = 0,
    syscall,
  } = error as Partial<
    Record<'code' | 'command' | 'response' | 'syscall', string> & { responseCode: number }
  >;
  const words = response.replace(/\S+@\S+/g, '');
  // Exchange and others say "mailbox unavailable" with 5.5.0.
  const aboutRecipient =
    command === 'RCPT TO' &&
    ![421, 530].includes(responseCode) &&
    !NOT_THE_RECIPIENTS.test(words.replace('5.5.0', ''));
  return {
    error: reasonOf(error).slice(0, 300),
    blame: aboutRecipient
      ? responseCode >= 500
        ? 'recipient'
        : 'temporary'
      : command === 'API' && /recipient/i.test(reasonOf(error))
        ? 'recipient'
        : 'server',
    mayHaveArrived:
      responseCode === 0 &&
      syscall !== 'connect' &&
      !['EAUTH', 'EDNS', 'EENVELOPE', 'ETLS'].includes(code ?? ''),
  };
}
