import { randomInt } from 'node:crypto';

// No 0 or O, 1 or I or L, 2 or Z, 5 or S, 8 or B, U or V: a code is copied from a distant screen.
const ALPHABET = 'ACDEFGHJKMNPQRTWXY34679';

export function newJoinCode(): string {
  return Array.from({ length: 8 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}
