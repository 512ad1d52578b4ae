import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import graphs from '@zxcvbn-ts/language-common/src/adjacencyGraphs.json';
import passwords from '@zxcvbn-ts/language-common/src/passwords.json';

// The build keeps only the commonest of the passwords, so that a phone has little to fetch.
const judge = new ZxcvbnFactory({
  graphs,
  dictionary: { passwords, own: ['haazir', 'attendance', 'college', 'student', 'professor'] },
});

/** From 0 to 4, and whether it is little more than one that many people use. */
export function judgePassword(password: string, personal: string[]): { score: number; isCommon: boolean } {
  const { score, sequence } = judge.check(password.slice(0, 64), personal);
  return { score, isCommon: score < 2 && sequence.some((part) => part.dictionaryName === 'passwords') };
}
