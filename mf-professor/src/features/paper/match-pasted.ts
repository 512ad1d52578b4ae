export interface Student {
  id: string;
  name: string;
  email: string;
  rollNumber: string | null;
}

const normal = (text: string) => text.trim().replace(/\s+/g, ' ').toLowerCase();

/** Finds the students that a pasted list names. An entry that fits nobody, or several, is given back, never guessed. */
export function matchPasted(pasted: string, students: Student[]): { ids: string[]; unmatched: string[] } {
  const find = (entry: string) =>
    students.filter(({ name, email, rollNumber }) =>
      [name, email, rollNumber].some((key) => key && normal(key) === normal(entry)),
    );
  const ids: string[] = [];
  const unmatched: string[] = [];
  for (const line of pasted.split('\n')) {
    // A whole line first, because a name may hold a comma.
    const entries = find(line).length > 0 ? [line] : line.split(/[,;\t]/);
    for (const entry of entries.filter((text) => text.trim())) {
      const [found, another] = find(entry);
      if (found && !another) ids.push(found.id);
      else unmatched.push(entry.trim());
    }
  }
  return { ids, unmatched };
}
