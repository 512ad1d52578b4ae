import { monthIn } from '../../../sheets/days';
import { spread, textsOf } from '../../../sheets/layout/header';
import type { Heading } from '../../../sheets/layout/layout';

// A sheet of figures may have many counts: for each subject, for each month, and a total. Each set is a group.

type Kind = 'held' | 'attended' | 'percent' | 'absent';

export interface CountGroup extends Partial<Record<Kind, number>> {
  /** What stands over it or beside its words, nearest first: a subject, a month, Theory. */
  labels: string[];
  isTotal: boolean;
  /** How many were held, when that is said once for everyone. */
  heldByAll?: string;
}

const KINDS: [Kind, RegExp][] = [
  ['percent', /^(percent|percentage|perc|pct)$/],
  ['absent', /^(absent|absences?|missed)$/],
  ['attended', /^(attended|present|attd)$/],
  ['held', /^(held|conducted|taken|delivered|engaged|working|max|maximum)$/],
];
/** These count only as a heading's whole text. A lone A is settled by its neighbours. */
const SHORT: [Kind, RegExp][] = [
  ['attended', /^(a|p|att|atd|ca|la|tca)\.?$/i],
  ['absent', /^abs?\.?$/i],
  ['held', /^(t|h|tc|tl|ch|lh|tch)\.?$/i],
];
const TOTAL = /^(total|tot|overall|cumulative|cum|grand|aggregate)$/;
const FILLER =
  /^(no|of|number|the|in|for|class|classes|sessions?|lectures?|lect|periods?|hours?|hrs|days?|attendance|att)$/;

function wordsOf(text: string): string[] {
  return text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll('%', ' percent ')
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);
}

/** What one text of a heading says. Its `label` is whatever is left. */
function parse(text: string): { kind?: Kind; isTotal: boolean; label: string } {
  const short = SHORT.find(([, pattern]) => pattern.test(text))?.[0];
  if (short) return { kind: short, isTotal: false, label: '' };
  const words = wordsOf(text).flatMap(
    (word) => /^(total|classes|noof)(held|attended|classes|present|hours)$/i.exec(word)?.slice(1) ?? word,
  );
  const has = (pattern: RegExp) => words.some((word) => pattern.test(word.toLowerCase()));
  const rest = words.filter(
    (word) =>
      ![TOTAL, FILLER, /^noof$/, ...KINDS.map(([, pattern]) => pattern)].some((pattern) =>
        pattern.test(word.toLowerCase()),
      ),
  );
  const kind = KINDS.find(([, pattern]) => has(pattern))?.[0];
  return {
    kind,
    isTotal: has(TOTAL),
    label: kind || has(TOTAL) || rest.length === 0 ? rest.join(' ') : text,
  };
}

export function isPeriod(label: string): boolean {
  return wordsOf(label).some(
    (word) =>
      monthIn(word.replace(/\d+$/, '')) ||
      /^(week|month|phase|cycle|period|upto|till|previous|prev|current)\d*$/i.test(word),
  );
}

/** The groups among the columns that are not `taken`, from left to right. */
export function countGroups(headings: Heading[], taken: number[]): CountGroup[] {
  const hasPresent = headings.some((heading) =>
    textsOf(heading).some((text) => text !== 'A' && parse(text).kind === 'attended'),
  );
  const wide = spread(headings).map((heading) =>
    heading.map((text) => (text === 'A' && hasPresent ? 'Absent' : text)),
  );
  const groups: (CountGroup & { own: string; start: number; level: number })[] = [];
  for (const index of headings.keys()) {
    if (taken.includes(index)) continue;
    const texts = textsOf(wide[index]);
    const said = texts.map(parse);
    const at = said.findLastIndex(({ kind }) => kind);
    const last = said.at(-1);
    // "Total Classes", or "Total" alone, is how many were held.
    const kind = said[at]?.kind ?? (last?.isTotal ? 'held' : undefined);
    if (!kind) continue;
    const from = at < 0 ? said.length - 1 : at;
    const own = said
      .slice(from)
      .map(({ label }) => label)
      .join(' ')
      .trim();
    const group = groups.findLast((each) => each.own.toLowerCase() === own.toLowerCase());
    const isTotal = at >= 0 && kind !== 'held' && said.slice(from).some((each) => each.isTotal);
    const level = wide[index]?.indexOf(texts[from]) ?? 0;
    const isNew = !group || group[kind] !== undefined;
    if (isNew) groups.push({ own, start: index, level, labels: own ? [own] : [], isTotal, [kind]: index });
    else Object.assign(group, { [kind]: index, isTotal: group.isTotal || (kind === 'attended' && isTotal) });
  }

  // A text above may be over the group's first column, or centred over it. One over several months was begun over an earlier group.
  let before: (string | undefined)[] = [];
  return groups.map(({ start, level, ...group }, index) => {
    const span = headings.slice(start, groups[index + 1]?.start);
    before = Array.from(
      { length: level },
      (_text, row) =>
        span.map((heading) => heading[row]).find(Boolean) ??
        (row < level - 1 || groups[index - 1]?.own ? before[row] : undefined),
    );
    const above = textsOf(before).reverse().map(parse);
    return {
      ...group,
      labels: [...group.labels, ...above.map(({ label }) => label).filter(Boolean)],
      isTotal: group.isTotal || above.some((each) => each.isTotal),
    };
  });
}
