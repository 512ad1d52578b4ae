import { createHmac, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import { PASS_CODE_LENGTH } from '@haazir/schema';

// 24 characters in all keep the QR at 33 modules for an address of 30, which is what a back row can scan.
const HANDLE_LENGTH = 8;
const SIGNATURE_LENGTH = 16;
const TOKEN = new RegExp(`(?:^|/c/?#)([\\w-]{${HANDLE_LENGTH}})([\\w-]{${SIGNATURE_LENGTH}})$`);
const PASS_CODES = 10 ** PASS_CODE_LENGTH;

export interface CodeSource {
  handle: string;
  secret: string;
  passCode: string | null;
}

export function newHandle(): string {
  return randomBytes(HANDLE_LENGTH).toString('base64url').slice(0, HANDLE_LENGTH);
}

export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

function asDigits(value: number): string {
  return String(value % PASS_CODES).padStart(PASS_CODE_LENGTH, '0');
}

export function newPassCode(taken: (string | null)[]): string {
  const passCode = asDigits(randomInt(PASS_CODES));
  return taken.includes(passCode) ? newPassCode(taken) : passCode;
}

function signatureOf({ secret }: CodeSource): string {
  return createHmac('sha256', secret).update('qr').digest('base64url').slice(0, SIGNATURE_LENGTH);
}

export function qrTokenOf(source: CodeSource): string {
  return source.handle + signatureOf(source);
}

/** Takes the QR's link or its bare token. */
export function parseQr(scanned: string): { handle: string; signature: string } | null {
  const [, handle, signature] = TOKEN.exec(scanned) ?? [];
  return handle && signature ? { handle, signature } : null;
}

export function acceptsSignature(source: CodeSource, signature: string): boolean {
  return timingSafeEqual(Buffer.from(signatureOf(source)), Buffer.from(signature));
}
