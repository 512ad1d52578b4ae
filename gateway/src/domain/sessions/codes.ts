import { createHmac, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import { PASS_CODE_LENGTH, SECOND } from '@haazir/schema';
import { newSecret } from '../core/secrets';

// 24 characters in all keep the QR at 33 modules for an address of 30, which is what a back row can scan.
const HANDLE_LENGTH = 8;
const SIGNATURE_LENGTH = 16;
const TOKEN = new RegExp(`(?:^|/c/?#)([\\w-]{${HANDLE_LENGTH}})([\\w-]{${SIGNATURE_LENGTH}})$`);
const PASS_CODES = 10 ** PASS_CODE_LENGTH;

/** A rotating code is shown for one step, and accepted for `stepsBack` more. */
const ROTATION = {
  qr: { step: 10 * SECOND, stepsBack: 2 },
  digits: { step: 30 * SECOND, stepsBack: 1 },
};

type Kind = keyof typeof ROTATION;

export interface CodeSource {
  handle: string;
  secret: string;
  /** Null when the codes rotate. */
  passCode: string | null;
}

export function isRotating({ passCode }: Pick<CodeSource, 'passCode'>): boolean {
  return passCode === null;
}

export function newHandle(): string {
  return randomBytes(HANDLE_LENGTH).toString('base64url').slice(0, HANDLE_LENGTH);
}

function asDigits(value: number): string {
  return String(value % PASS_CODES).padStart(PASS_CODE_LENGTH, '0');
}

/** A new secret and, unless the codes rotate, a pass code that none of the `others` has. */
export function newCodes(
  rotating: boolean,
  others: Pick<CodeSource, 'passCode'>[] = [],
): Omit<CodeSource, 'handle'> {
  const passCode = rotating ? null : asDigits(randomInt(PASS_CODES));
  if (passCode && others.some((other) => other.passCode === passCode)) return newCodes(rotating, others);
  return { secret: newSecret(), passCode };
}

/** Codes derive from the secret and the clock alone, so every gateway and display agrees, with nothing written. */
function digest(source: CodeSource, kind: Kind, at: Date): Buffer {
  const message = isRotating(source) ? `${kind} ${Math.floor(at.getTime() / ROTATION[kind].step)}` : kind;
  return createHmac('sha256', source.secret).update(message).digest();
}

function signatureOf(source: CodeSource, at: Date): string {
  return digest(source, 'qr', at).toString('base64url').slice(0, SIGNATURE_LENGTH);
}

export function qrTokenOf(source: CodeSource, at: Date): string {
  return source.handle + signatureOf(source, at);
}

export function passCodeOf(source: CodeSource, at: Date): string {
  return source.passCode ?? asDigits(digest(source, 'digits', at).readUIntBE(0, 6));
}

/** When the QR next changes. The digits change with every third QR. */
export function nextChange(now: Date): Date {
  const { step } = ROTATION.qr;
  return new Date((Math.floor(now.getTime() / step) + 1) * step);
}

/** Takes the QR's link or its bare token. */
export function parseQr(scanned: string): { handle: string; signature: string } | null {
  const [, handle, signature] = TOKEN.exec(scanned) ?? [];
  return handle && signature ? { handle, signature } : null;
}

/** Whether a QR's signature, or six digits, would be accepted at that moment. */
export function accepts(source: CodeSource, kind: Kind, given: string, at: Date): boolean {
  const { step, stepsBack } = ROTATION[kind];
  const codeAt = kind === 'qr' ? signatureOf : passCodeOf;
  for (let back = 0; back <= (isRotating(source) ? stepsBack : 0); back++) {
    if (
      timingSafeEqual(Buffer.from(codeAt(source, new Date(at.getTime() - back * step))), Buffer.from(given))
    )
      return true;
  }
  return false;
}

/** Whether a QR with this signature was on the screen within `leeway` of a moment. */
export function wasShownAround(source: CodeSource, signature: string, at: Date, leeway: number): boolean {
  const { step, stepsBack } = ROTATION.qr;
  for (let moment = +at - leeway; moment <= +at + leeway; moment += step * (stepsBack + 1))
    if (accepts(source, 'qr', signature, new Date(moment))) return true;
  return false;
}
