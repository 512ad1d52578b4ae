import { distance } from 'fastest-levenshtein';

const TITLES = /^(dr|prof|mr|mrs|ms|miss|smt|shri|sri|kum)$/;

function wordsOf(name: string): string[] {
  const words = name
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f'’]/g, '')
    .split(/[^\p{L}\p{M}\d]+/u)
    .filter(Boolean);
  return words.length > 1 ? words.filter((word) => !TITLES.test(word)) : words;
}

/** What two ways of writing one name share, whatever their titles, order, case and stops. */
export function nameKey(name: string): string {
  return wordsOf(name).sort().join(' ');
}

const lettersOf = (word: string) => [...word].sort().join('');

/** A slip keeps the first letter: Asha and Usha are two people. */
function isSameWord(one: string, other: string): boolean {
  if (one === other) return true;
  const shorter = Math.min(one.length, other.length);
  if (one[0] !== other[0] || shorter < 3 || /\d/.test(one + other)) return false;
  return distance(one, other) <= (shorter >= 7 ? 2 : 1) || lettersOf(one) === lettersOf(other);
}

export function shareAWord(one: string, other: string): boolean {
  const theirs = wordsOf(other);
  return (
    isSameName(one, other) ||
    wordsOf(one).some((word) => word.length > 1 && theirs.some((their) => isSameWord(word, their)))
  );
}

/** Whether one may be the other, spelt better or given more fully. Each word of the shorter has its like, or its initial, in the longer. */
export function isSameName(one: string, other: string): boolean {
  const [shorter = [], longer = []] = [wordsOf(one), wordsOf(other)].sort(
    (first, second) => first.length - second.length,
  );
  if (shorter.join('') === longer.join('')) return true;
  const take = (word: string, isLike: typeof isSameWord) => {
    const at = longer.findIndex((each) => isLike(word, each));
    return at >= 0 && longer.splice(at, 1).length > 0;
  };
  const left = shorter.filter((word) => !(word.length > 1 && take(word, isSameWord)));
  const isInitial = (first: string, second: string) =>
    first[0] === second[0] && Math.min(first.length, second.length) === 1;
  return left.length < shorter.length && left.every((word) => take(word, isInitial));
}
