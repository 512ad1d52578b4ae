import { Overloaded } from '../scheduling/lane';

function detail(error: unknown, key: 'code' | 'constraint' | 'severity' | 'message'): string {
  const value: unknown = typeof error === 'object' && error !== null ? Reflect.get(error, key) : undefined;
  return typeof value === 'string' ? value : '';
}

export function violates(error: unknown, constraint: string): boolean {
  return detail(error, 'constraint') === constraint;
}

/** Another request deleted, or began to use, a row that this one depended on; or the two deadlocked. */
export function isLostRace(error: unknown): boolean {
  return ['23503', '23001', '40P01'].includes(detail(error, 'code'));
}

export function isLockTimeout(error: unknown): boolean {
  return detail(error, 'code') === '55P03';
}

/** There was no turn in time, or a statement missed its deadline, as behind a long import's locks. The database is up. */
export function isOverload(error: unknown): boolean {
  return [Overloaded.CODE, '57014'].includes(detail(error, 'code'));
}

const NETWORK_CODES = /^(ECONN\w+|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)$/;
// Connection, resource, shutdown and I/O errors, a read-only standby, and a database closed to connections.
const SERVER_CODES = /^(08...|53...|57P0.|58...|25006|55000)$/;
// pg and knex report these with no code, and PostgreSQL gives a read-only disk the code of a missing grant.
const DRIVER_MESSAGES =
  /Connection terminated|not queryable|timeout expired|Timeout acquiring a connection|Read-only file system/;

export function isDatabaseUnavailable(error: unknown): boolean {
  const code = detail(error, 'code');
  return (
    ['FATAL', 'PANIC'].includes(detail(error, 'severity')) ||
    NETWORK_CODES.test(code) ||
    SERVER_CODES.test(code) ||
    DRIVER_MESSAGES.test(detail(error, 'message'))
  );
}
