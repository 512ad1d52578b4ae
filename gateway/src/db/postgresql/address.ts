// Reads DATABASE_URL as libpq does, so that an address that works in psql works here. pg alone checks the certificate
// and its name in every mode.

import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import type { ClientConfig } from 'pg';
import { OperatorError, reasonOf } from '../../operator-error';

/** What a connection is protected by: nothing, encryption alone, a trusted certificate, or its name as well. */
export type Protection = 'none' | 'unchecked' | 'authority' | 'full';

export interface Way {
  config: ClientConfig;
  protection: Protection;
}

/** The host and the database, without the password. */
export function placeOf(url: string): string {
  const { host, pathname, searchParams } = new URL(url);
  return (searchParams.get('host') ?? host) + pathname;
}

function read(parameter: string, path: string | undefined): string | undefined {
  try {
    return path && readFileSync(path, 'utf8');
  } catch (error) {
    throw new OperatorError(`Cannot read the ${parameter} of DATABASE_URL: ${reasonOf(error)}.`);
  }
}

/** The ways to connect that the address allows, in the order to try them. */
export function waysTo(url: string, environment = process.env): Way[] {
  const address = new URL(url);
  function take(parameter: string): string | undefined {
    const value = address.searchParams.get(parameter) ?? environment[`PG${parameter.toUpperCase()}`];
    address.searchParams.delete(parameter);
    return value || undefined;
  }
  const usualRoot = join(homedir(), '.postgresql', 'root.crt');
  const root = take('sslrootcert') ?? (existsSync(usualRoot) ? usualRoot : undefined);
  // pg's own spelling, `ssl=true`, keeps its meaning.
  const flag = {
    true: 'verify-full',
    1: 'verify-full',
    'no-verify': 'no-verify',
    false: 'disable',
    0: 'disable',
  }[take('ssl') ?? ''];
  const mode = take('sslmode') ?? flag ?? (root === 'system' ? 'verify-full' : 'prefer');
  const host =
    address.searchParams.get('host') ?? decodeURIComponent(address.hostname).replace(/^\[|\]$/g, '');
  const tls: ConnectionOptions = {
    host,
    ca: root === 'system' ? undefined : read('sslrootcert', root),
    cert: read('sslcert', take('sslcert')),
    key: read('sslkey', take('sslkey')),
    passphrase: take('sslpassword'),
  };

  const ssl: Record<Protection, ClientConfig['ssl']> = {
    none: false,
    unchecked: { ...tls, rejectUnauthorized: false },
    authority: { ...tls, checkServerIdentity: () => undefined },
    full: tls,
  };
  // Any public authority will certify anyone's own name, so with those the name must be checked too.
  const encrypted = tls.ca ? 'authority' : root === 'system' ? 'full' : 'unchecked';
  const modes: Record<string, Protection[]> = {
    disable: ['none'],
    allow: ['none', encrypted],
    prefer: [encrypted, 'none'],
    require: [encrypted],
    'verify-ca': [tls.ca ? 'authority' : 'full'],
    'verify-full': ['full'],
    'no-verify': ['unchecked'],
  };
  const protections = host.startsWith('/') ? modes.disable : modes[mode];
  if (!Array.isArray(protections))
    throw new OperatorError(
      'The sslmode of DATABASE_URL must be disable, allow, prefer, require, verify-ca or verify-full.',
    );
  return protections.map((protection) => ({
    protection,
    config: { connectionString: address.href, ssl: ssl[protection] },
  }));
}
