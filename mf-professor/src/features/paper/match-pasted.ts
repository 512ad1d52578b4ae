export interface Student {
  id: string;
  name: string;
  email: string;
  rollNumber: string | null;
}

const normal = (text: string) => text.trim().replace(/\s+/g, ' ').toLowerCase();

const wordsOf = (text: string) =>
  normal(text)
    .split(/[\s,.-]+/)
    .filter(Boolean);
const isPartOfName = (text: string, { name }: Student) =>
  wordsOf(text).every((word) => wordsOf(name).includes(word));

/** Finds the students that a pasted list names. An entry that fits nobody, or several, is given back, never guessed. */
export function matchPasted(pasted: string, students: Student[]): { ids: string[]; unmatched: string[] } {
  const byKey = new Map<string, Student[]>();
  for (const student of students)
    for (const key of new Set([student.name, student.email, student.rollNumber ?? ''].map(normal)))
      byKey.set(key, [...(byKey.get(key) ?? []), student]);
  function only(text: string): Student | undefined {
    const [found, another] = byKey.get(normal(text)) ?? [];
    return another ? undefined : found;
  }
  function byRoll(text: string): Student | undefined {
    const found = only(text);
    return found && normal(found.rollNumber ?? '') === normal(text) ? found : undefined;
  }

  /** One student, a roll number with its name, or several with spaces between. */
  function read(entry: string): Student[] | undefined {
    const whole = only(entry);
    if (whole) return [whole];
    const words = normal(entry).split(' ');
    for (let cut = 1; cut < words.length; cut++) {
      const [start, end] = [words.slice(0, cut).join(' '), words.slice(cut).join(' ')];
      const [first, last] = [byRoll(start), byRoll(end)];
      if (first && isPartOfName(end, first)) return [first];
      if (last && isPartOfName(start, last)) return [last];
    }
    const several = words.flatMap((word) => only(word) ?? []);
    return several.length === words.length ? several : undefined;
  }

  const ids = new Set<string>();
  const unmatched: string[] = [];
  const withoutSerial = (line: string) =>
    line.replace(/^\s*([1-9]\d{0,2})(?:[.)] |\t)(?=\s*\S)/, (serial, number: string) =>
      byRoll(number) ? serial : '',
    );
  for (const line of pasted
    .split('\n')
    .filter((text) => text.trim())
    .map(withoutSerial)) {
    // A whole line first, because a name may hold a comma.
    const entries = byKey.has(normal(line)) ? [line] : line.split(/[,;\t]/).filter((text) => text.trim());
    const numbered = entries.flatMap((entry) => byRoll(entry) ?? []);
    const labels = entries.filter((entry) => !byRoll(entry) && !entry.includes('@'));
    const strangers = labels.filter((label) => !numbered.some((student) => isPartOfName(label, student)));
    // A roll number beside somebody else's name is a slip, and nobody can say in which.
    if (entries.length === 2 && numbered.length === 1 && strangers.some((label) => only(label))) {
      unmatched.push(line.trim());
      continue;
    }
    for (const entry of entries.filter((each) => !labels.includes(each) || strangers.includes(each))) {
      const found = read(entry);
      for (const { id } of found ?? []) ids.add(id);
      if (!found) unmatched.push(entry.trim());
    }
  }
  return { ids: [...ids], unmatched };
}
