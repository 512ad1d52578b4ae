import * as z from 'zod';
import { MAX_MARKS, TEXT_LIMITS } from '../limits';
import { text } from './fields';

const hasDigit = (text: string) => /\d/.test(text);

/** One may hold a space, so spaces part only what looks like several: words of one length, each with a digit. */
function splitAtSpaces(entry: string): string[] {
  const words = entry.split(/\s+/);
  return words.every((word) => hasDigit(word) && word.length === words[0]?.length) ? words : [entry];
}

/** Roll numbers as they are pasted: a list, or a line for each with the student's name after it. */
export function rollNumbersIn(pasted: string): string[] {
  if (!/[,;\t\n]/.test(pasted.trim())) return pasted.split(/\s+/).filter(Boolean);
  return pasted.split('\n').flatMap((line) => {
    const entries = line
      .split(/[,;\t]/)
      .map((entry) => entry.trim())
      .filter(Boolean);
    const [roll = '', name = '', more] = entries;
    return !more && hasDigit(roll) && name.length > 2 && !hasDigit(name)
      ? [roll]
      : entries.flatMap(splitAtSpaces);
  });
}

export const rollNumberList = z
  .array(text('Roll number', { max: TEXT_LIMITS.name }))
  .max(MAX_MARKS, `Give at most ${MAX_MARKS} roll numbers`);
