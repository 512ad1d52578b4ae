import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isLoopback, optional } from '@haazir/schema';
import * as z from 'zod';
import { OperatorError } from './operator-error';

function wholeNumber(min: number, max: number) {
  const message = `must be a whole number from ${min} to ${max}`;
  return z
    .string()
    .regex(/^\d+$/, message)
    .transform(Number)
    .pipe(z.int(message).min(min, message).max(max, message));
}

function choice<const Choices extends readonly string[]>(choices: Choices) {
  return z.enum(choices, `must be one of: ${choices.join(', ')}`);
}

const webAddress = z.url({
  protocol: /^https?$/,
  error: 'must be an address that begins with http:// or https://',
});

const safeAddress = webAddress.pipe(
  z.string().refine((url) => url.startsWith('https:') || isLoopback(url), 'must begin with https://'),
);

const issuer = safeAddress.refine(
  (url) => !/microsoftonline\.\w+\/(common|organizations|consumers)\b/i.test(url),
  {
    error: "must be your own tenant's, as in https://login.microsoftonline.com/TENANT-ID/v2.0",
  },
);

const domain = z
  .string()
  .toLowerCase()
  .regex(/^@?[a-z\d-]+(\.[a-z\d-]+)+$/, 'must list domains, such as example.edu')
  .transform((name) => name.replace('@', ''));

const origin = webAddress
  .pipe(
    z.string().refine((value) => new URL(value).href === `${new URL(value).origin}/`, {
      error: 'must be an address with no path, such as https://attendance.example.edu',
    }),
  )
  .transform((value) => new URL(value).origin);

const path = z.string().transform((value) => resolve(value));
const commaList = z.string().transform((value) => value.split(',').map((part) => part.trim()));
const proxy = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.enum(['loopback', 'uniquelocal'])], {
  error: 'must list addresses, ranges such as 10.0.0.0/8, loopback or uniquelocal',
});

/** Every setting. docs/settings.md describes them, and a test keeps the two lists equal. */
export const SETTINGS = z.object({
  PORT: optional(wholeNumber(0, 65_535)),
  HOST: optional(z.string()),
  DATA_DIR: optional(path),
  DATABASE_URL: optional(
    z.url({ protocol: /^postgres(ql)?$/, error: 'must look like postgres://user:password@host/database' }),
  ),
  DATABASE_POOL_SIZE: optional(wholeNumber(2, 500)),
  PUBLIC_URL: optional(origin),
  TLS_CERT_FILE: optional(path),
  TLS_KEY_FILE: optional(path),
  TRUSTED_PROXIES: optional(commaList.pipe(z.array(proxy))),
  COLLEGE_FOUNDING: optional(choice(['open', 'closed'])),
  CORS_ORIGINS: optional(commaList.pipe(z.array(origin))),
  FRONTENDS_FILE: optional(path),
  SERVICE_WORKER: optional(choice(['on', 'off'])),
  GATEWAY_URL: optional(origin),
  SMTP_URL: optional(z.url({ protocol: /^smtps?$/, error: 'must look like smtp://user:password@host:587' })),
  SMTP_OAUTH_TOKEN_URL: optional(safeAddress),
  SMTP_OAUTH_CLIENT_ID: optional(z.string()),
  SMTP_OAUTH_CLIENT_SECRET: optional(z.string()),
  SMTP_OAUTH_SCOPE: optional(z.string()),
  SMTP_OAUTH_REFRESH_TOKEN: optional(z.string()),
  MAIL_FROM: optional(z.string().regex(/^[^\r\n]*\S@\S[^\r\n]*$/, 'must hold an e-mail address')),
  MAIL_DAILY_LIMIT: optional(wholeNumber(1, 1_000_000)),
  WEBHOOK_ALLOW_PRIVATE: optional(choice(['true', 'false'])),
  PUSH_ORIGINS: optional(commaList.pipe(z.array(origin))),
  OIDC_ISSUER: optional(issuer),
  OIDC_CLIENT_ID: optional(z.string()),
  OIDC_CLIENT_SECRET: optional(z.string()),
  OIDC_DOMAINS: optional(commaList.pipe(z.array(domain))),
  OIDC_NAME: optional(z.string()),
  OIDC_NEW_STUDENTS_COLLEGE: optional(z.string()),
  LOG_LEVEL: optional(choice(['debug', 'info', 'warn', 'error', 'silent'])),
  METRICS_PORT: optional(wholeNumber(0, 65_535)),
  METRICS_HOST: optional(z.string()),
  CONTACT_EMAIL: optional(z.email('must be an e-mail address')),
  CONTACT_PHONE: optional(z.string()),
  CONTACT_ADDRESS: optional(z.string()),
  HELP_URL: optional(webAddress),
  DOCUMENTATION_URL: optional(webAddress),
  PRIVACY_URL: optional(webAddress),
  TERMS_URL: optional(webAddress),
});

type Environment = Record<string, string | undefined>;

/** The user's own data folder: never the package's, which an upgrade replaces. */
function defaultDataDir(environment: Environment): string {
  if (process.platform === 'win32') return join(environment.LOCALAPPDATA ?? homedir(), 'haazir');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'haazir');
  return join(environment.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'haazir');
}

function oauthOf(set: z.output<typeof SETTINGS>) {
  const {
    SMTP_OAUTH_TOKEN_URL: tokenUrl,
    SMTP_OAUTH_CLIENT_ID: clientId,
    SMTP_OAUTH_CLIENT_SECRET: clientSecret,
  } = set;
  const [scope, refreshToken] = [set.SMTP_OAUTH_SCOPE, set.SMTP_OAUTH_REFRESH_TOKEN];
  if (![tokenUrl, clientId, clientSecret, scope, refreshToken].some(Boolean)) return undefined;
  if (!tokenUrl || !clientId || !clientSecret)
    throw new OperatorError(
      'SMTP_OAUTH_TOKEN_URL, SMTP_OAUTH_CLIENT_ID and SMTP_OAUTH_CLIENT_SECRET must be set together.',
    );
  if (!new URL(set.SMTP_URL ?? '').username)
    throw new OperatorError(
      'With OAuth, SMTP_URL must name the mailbox, as in smtp://office%40example.edu@host:587.',
    );
  return { tokenUrl, clientId, clientSecret, scope, refreshToken };
}

function ssoOf(set: z.output<typeof SETTINGS>) {
  const {
    OIDC_ISSUER: url,
    OIDC_CLIENT_ID: clientId,
    OIDC_CLIENT_SECRET: clientSecret,
    OIDC_DOMAINS: domains,
  } = set;
  if (![url, clientId, clientSecret, domains].some(Boolean)) return undefined;
  if (!url || !clientId || !clientSecret || !domains)
    throw new OperatorError(
      'OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET and OIDC_DOMAINS must be set together.',
    );
  const name = set.OIDC_NAME ?? 'College Account';
  return {
    issuer: url,
    clientId,
    clientSecret,
    domains,
    name,
    newStudentsCollege: set.OIDC_NEW_STUDENTS_COLLEGE,
  };
}

export function readConfig(environment: Environment) {
  const { data: set, error } = SETTINGS.safeParse(environment);
  // The value is left out of the message, because it may hold a password.
  if (error) throw new OperatorError(`${String(error.issues[0]?.path[0])} ${error.issues[0]?.message}.`);
  if (!set.TLS_CERT_FILE !== !set.TLS_KEY_FILE) {
    throw new OperatorError('TLS_CERT_FILE and TLS_KEY_FILE must be set together.');
  }
  const sso = ssoOf(set);
  const dataDir = set.DATA_DIR ?? defaultDataDir(environment);
  return {
    port: set.PORT ?? 4000,
    host: set.HOST ?? '127.0.0.1',
    dataDir,
    databaseUrl: set.DATABASE_URL,
    databasePoolSize: set.DATABASE_POOL_SIZE ?? 10,
    publicUrl: set.PUBLIC_URL,
    tls:
      set.TLS_CERT_FILE && set.TLS_KEY_FILE
        ? { certFile: set.TLS_CERT_FILE, keyFile: set.TLS_KEY_FILE }
        : undefined,
    trustedProxies: set.TRUSTED_PROXIES ?? [],
    foundingOpen: set.COLLEGE_FOUNDING !== 'closed',
    corsOrigins: set.CORS_ORIGINS ?? [],
    frontendsFile: set.FRONTENDS_FILE ?? join(dataDir, 'frontends.json'),
    serviceWorker: set.SERVICE_WORKER !== 'off',
    gatewayUrl: set.GATEWAY_URL ?? '',
    mail: set.SMTP_URL
      ? {
          url: set.SMTP_URL,
          oauth: oauthOf(set),
          from: set.MAIL_FROM ?? `Haazir <haazir@${new URL(set.PUBLIC_URL ?? 'http://localhost').hostname}>`,
          dailyLimit: set.MAIL_DAILY_LIMIT ?? 500,
        }
      : undefined,
    webhooksAllowPrivate: set.WEBHOOK_ALLOW_PRIVATE === 'true',
    pushOrigins: set.PUSH_ORIGINS ?? [],
    sso,
    /** A shell that is served apart needs only the name. */
    ssoName: sso?.name ?? (set.GATEWAY_URL && set.OIDC_NAME),
    logLevel: set.LOG_LEVEL ?? 'info',
    metrics:
      set.METRICS_PORT === undefined
        ? undefined
        : { port: set.METRICS_PORT, host: set.METRICS_HOST ?? '127.0.0.1' },
    contact: {
      email: set.CONTACT_EMAIL ?? 'support@example.edu',
      phone: set.CONTACT_PHONE ?? '+91 00000 00000',
      address: set.CONTACT_ADDRESS ?? 'Academic Office, Example College (example.edu)',
    },
    support: {
      help: set.HELP_URL,
      documentation: set.DOCUMENTATION_URL,
      privacy: set.PRIVACY_URL,
      terms: set.TERMS_URL,
    },
  };
}

export type Config = ReturnType<typeof readConfig>;
