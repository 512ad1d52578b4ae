interface Listed {
  id: string;
  name: string;
  rollNumber: string | null;
}

const SHORTEST = 3;

/** What tells each student apart in the least room: the end of their roll number, or with none their first name. */
export function shortLabels(students: Listed[]): Map<string, string> {
  const numbers = students.flatMap(({ rollNumber }) => rollNumber ?? []);
  let length = SHORTEST;
  while (new Set(numbers.map((number) => number.slice(-length))).size < new Set(numbers).size) length++;
  // A number that would lose only a character or two is clearer whole.
  const tail = (number: string) => (number.length <= length + 2 ? number : number.slice(-length));
  return new Map(students.map(({ id, name, rollNumber }) => [id, rollNumber ? tail(rollNumber) : name]));
}

/** Finds students by the ends of their roll numbers. What fits nobody, or several, is given back, and never guessed. */
export function matchLastDigits(typed: string, students: Listed[]): { ids: string[]; doubts: string[] } {
  const labels = shortLabels(students);
  const ids: string[] = [];
  const doubts: string[] = [];
  for (const end of typed.split(/[\s,.;]+/).filter(Boolean)) {
    const ending = students.filter(({ rollNumber }) => rollNumber?.toLowerCase().endsWith(end.toLowerCase()));
    // 7 is 007, and not 017.
    const exact = ending.filter(({ id }) => Number(/\d+$/.exec(labels.get(id) ?? '')?.[0]) === Number(end));
    const [found, another] = exact.length > 0 ? exact : ending;
    if (!found) doubts.push(`No roll number ends in ${end}.`);
    else if (another) doubts.push(`${end} could be ${found.rollNumber} or ${another.rollNumber}.`);
    else ids.push(found.id);
  }
  return { ids, doubts };
}
