import { hash, verify } from '@node-rs/argon2';
import { randomBytes } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { Lane } from '../../scheduling/lane';

// Argon2id is the library's default variant.
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

// One core and one of Node's four pool threads stay free, so that a rush of logins cannot starve check-ins.
const hashing = new Lane({ width: Math.min(3, Math.max(1, availableParallelism() - 1)) });

export function hashPassword(password: string): Promise<string> {
  return hashing.run(() => hash(password, COST));
}

let decoy: Promise<string> | undefined;

/** Does the same work when there is no hash, so that timing does not tell which addresses are known. */
export async function isRightPassword(
  passwordHash: string | null | undefined,
  password: string,
): Promise<boolean> {
  decoy ??= hashPassword(randomBytes(32).toString('hex'));
  const against = passwordHash ?? (await decoy);
  return hashing.run(() => verify(against, password));
}
