import { departmentKey, labelKey } from '@haazir/schema';
import type { Class } from '../../../db/entities/class';
import type { Values } from '../../../sheets/layout/layout';
import { partsOf } from '../classes/class-rows';
import { saysLab } from '../figures/subject-names';
import { isSameName } from '../names';
import type { TimetableField } from './timetable-layout';

const plain = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{M}\d]/gu, '');
const wordsOf = (text = '') =>
  text
    .toLowerCase()
    .split(/[^\p{L}\p{M}\d.]+/u)
    .map((word) => word.replace(/^\.+|\.+$/g, ''))
    .filter(Boolean);

/** The classes that a text means or, if it is not sure, those that it may. */
interface Found {
  classes: Class[];
  isSure: boolean;
}

function indexBy(classes: Class[], keyOf: (taught: Class) => string): Map<string, Class[]> {
  const index = new Map<string, Class[]>();
  for (const taught of classes)
    if (!index.get(keyOf(taught))?.push(taught)) index.set(keyOf(taught), [taught]);
  return index;
}

/** Gives the way to find, among a term's classes, those that a row or a cell names. */
export function classFinder(classes: Class[]): (said: Values<TimetableField>) => Found {
  const [byCode, byName] = [
    indexBy(classes, ({ subjectCode }) => plain(subjectCode)),
    indexBy(classes, ({ subjectName }) => plain(subjectName)),
  ];
  const byInitials = indexBy(classes, ({ subjectName }) =>
    wordsOf(subjectName)
      .filter((word) => !/^(and|of|the|for|in|to|lab|laboratory)$/.test(word))
      .map((word) => word[0])
      .join(''),
  );
  const sectionsOf = ({ section }: Class) => partsOf(section ?? '').map(labelKey);
  const LABELS = {
    section: sectionsOf,
    group: ({ group }: Class) => partsOf(group ?? '').map(labelKey),
    department: ({ department }: Class) => partsOf(department ?? '').map(departmentKey),
    batch: ({ batch }: Class) => (batch ? [String(batch)] : []),
  };
  const known = new Map(Object.values(LABELS).map((keysOf) => [keysOf, new Set(classes.flatMap(keysOf))]));

  /** Each subject that a cell names, with the words that follow it, as in "CS291 A1 / EC291 A2". */
  function subjectsIn(text: string): { pool: Class[]; words: string[] }[] {
    const whole = byCode.get(plain(text)) ?? byName.get(plain(text));
    if (whole) return [{ pool: whole, words: [] }];
    const [words, subjects, before] = [
      wordsOf(text),
      [] as { pool: Class[]; words: string[] }[],
      [] as string[],
    ];
    for (let at = 0; at < words.length; at++) {
      const pair = at + 1 < words.length ? byCode.get(plain(`${words[at]}${words[at + 1]}`)) : undefined;
      const pool = pair ?? byCode.get(plain(words[at] ?? ''));
      if (pool) subjects.push({ pool, words: before.splice(0) });
      else (subjects.at(-1)?.words ?? before).push(words[at] ?? '');
      if (pair) at++;
    }
    const named =
      byName.get(plain(text.replace(/\(.*/, ''))) ??
      byName.get(plain(text.replace(/\(.*|\b(lab|practical)\b.*/i, '')));
    return subjects.length === 0 && named ? [{ pool: named, words }] : subjects;
  }

  /** The parts of "2A" or "CSEA". */
  function unjoined(word: string): string[] {
    const lead = word.slice(0, -1);
    return /[a-z]$/.test(word) && (/^\d$/.test(lead) || known.get(LABELS.department)?.has(lead))
      ? [lead, word.slice(-1)]
      : [];
  }

  /** What is at odds with the sheet goes, and then whatever it names is preferred. */
  function narrow(pool: Class[], set: string, cellWords: string[], said: Values<TimetableField>): Class[] {
    const own = [...wordsOf(set), labelKey(set)];
    const words = [...own, ...own.flatMap(unjoined)];
    const isBareSection =
      /^[a-z]$/i.test(set.replace(/^(section|sec|division|div)\W*/i, '')) ||
      /\b(section|sec|division|div)\W+[a-z]\b/i.test(set);
    const mentions = {
      section: set ? words : cellWords,
      group: [...words, ...cellWords, ...wordsOf(said.group)],
      department: [...words, said.department ?? ''].map(departmentKey),
      batch: [...words, ...wordsOf(said.batch)],
    };
    const isLab = saysLab(`${cellWords.join(' ')} ${said.tags ?? ''}`);
    const preferences: ((taught: Class) => unknown)[] = [];
    let left = pool;
    for (const part of ['department', 'batch', 'section', 'group'] as const) {
      const keysOf = LABELS[part];
      const isNamed = (taught: Class) => keysOf(taught).some((key) => mentions[part].includes(key));
      const isGiven = part === 'section' ? isBareSection : said[part] !== undefined;
      if (isGiven || mentions[part].some((word) => known.get(keysOf)?.has(word)))
        left = left.filter((taught) => keysOf(taught).length === 0 || isNamed(taught));
      preferences.push(isNamed);
    }
    const teachers = partsOf(said.teacher ?? '');
    preferences.push(
      ({ group, subjectName }) => isLab === (group !== null || saysLab(subjectName)),
      ({ professor }) =>
        teachers.some(
          (teacher) => teacher.toLowerCase() === professor.email || isSameName(teacher, professor.name),
        ),
    );
    return preferences.reduce((some, prefers) => (some.some(prefers) ? some.filter(prefers) : some), left);
  }

  return (said) => {
    const [named, [first = '', ...words]] = [subjectsIn(said.subject ?? ''), wordsOf(said.subject)];
    // Initials are only a guess, to be offered first.
    const guessed = byInitials.get(plain(first));
    const subjects = named.length === 0 && guessed ? [{ pool: guessed, words }] : named;
    // A title is one text, whatever commas and "and"s it has.
    const sets =
      (said.section?.length ?? 0) > 30 && !said.section?.includes('+')
        ? [said.section ?? '']
        : partsOf(said.section ?? '');
    const found = subjects.flatMap(({ pool, words }) =>
      (sets.length > 0 ? sets : ['']).slice(0, 12).map((set) => narrow(pool, set, words, said)),
    );
    const isSure = named.length > 0 && found.every(({ length }) => length === 1);
    return {
      classes: [...new Set(found.flat().length > 0 ? found.flat() : subjects.flatMap(({ pool }) => pool))],
      isSure,
    };
  };
}
