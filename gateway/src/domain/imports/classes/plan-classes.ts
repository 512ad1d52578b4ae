import { className, fits, placementLabel, placementOf } from '@haazir/schema';
import type { Class } from '../../../db/entities/class';
import type { User } from '../../../db/entities/user';
import { mapInTurns } from '../../../scheduling/in-turns';
import type { Warn } from '../../../sheets/layout/layout';
import { listed, placeOf, quoted } from '../../../sheets/phrases';
import { nameKey } from '../names';
import type { Catalogue } from './catalogue';
import { type ClassRow, type GivenClass, partsOf } from './class-rows';

export const NO_PROFESSOR = "There is no professor's e-mail address.";

interface Planned {
  taught: Class;
  studentIds: string[];
  coTeachers: User[];
  isNew?: true;
  note?: string;
}

/** What a row comes to: a class, with students and co-teachers for it, or the reason why not. */
type ClassPlan = Planned | string;

/** A class that the professor already has, with a shorter label, may well be the one that the row means. */
function doubtAbout(catalogue: Catalogue, made: Class, claimed: Set<Class | undefined>): string | undefined {
  const twin = catalogue
    .classesOf(made.subjectCode)
    .find(
      (other) =>
        !claimed.has(other) &&
        other.term === made.term &&
        other.professor === made.professor &&
        !other.group === !made.group &&
        fits(made, other),
    );
  return (
    twin &&
    `${made.professor.name} already teaches ${className(twin)}. If that is this class, give it this label first.`
  );
}

function teachersOf(catalogue: Catalogue, { teachers }: ClassRow): User[] | string {
  return teachers ? catalogue.teachersIn(teachers) : NO_PROFESSOR;
}

function exactClass(catalogue: Catalogue, row: ClassRow): Class | undefined {
  const teachers = teachersOf(catalogue, row);
  return typeof teachers === 'string'
    ? undefined
    : catalogue.classesLabelled(row).find(({ professor }) => teachers.includes(professor));
}

/** `claimed` holds the classes that some row names exactly. Any other with this row's label has been handed over. */
function classOf(
  catalogue: Catalogue,
  row: ClassRow,
  claimed: Set<Class | undefined>,
): Omit<Planned, 'studentIds'> | string {
  const teachers = teachersOf(catalogue, row);
  const named = typeof teachers === 'string' ? [] : teachers;
  const besides = (taught: Class) => named.filter((teacher) => teacher !== taught.professor);
  const exact = exactClass(catalogue, row);
  if (exact) return { taught: exact, coTeachers: besides(exact) };

  const labelled = catalogue.classesLabelled(row);
  const moved = labelled.find((taught) => !claimed.has(taught));
  claimed.add(moved);
  if (moved)
    return {
      taught: moved,
      coTeachers: besides(moved).filter((teacher) => teacher !== named[0]),
      note: `${moved.professor.name} teaches it, and an import never changes that.`,
    };
  const [professor] = named;
  if (!professor) return typeof teachers === 'string' ? teachers : NO_PROFESSOR;
  // The same subject for the same students is one class. With no label, two teachers have an elective each.
  const [shared] = placementLabel(row) ? labelled : [];
  if (shared) return { taught: shared, coTeachers: named };

  const taught = catalogue.addClass(row, professor);
  if (!taught) return `${row.subjectCode} is a new subject, so it needs a name.`;
  claimed.add(taught);
  const notes = [
    !professor.confirmed && `${professor.name} is not confirmed.`,
    doubtAbout(catalogue, taught, claimed),
  ];
  return { taught, coTeachers: besides(taught), isNew: true, note: notes.filter(Boolean).join(' ') };
}

function planElective(catalogue: Catalogue, row: ClassRow, roll: string): ClassPlan {
  const student = catalogue.student(roll);
  if (!student) return `No confirmed student has the roll number ${roll}.`;
  const teachers = teachersOf(catalogue, row);
  // The row's other cells, and then the student's own section, only choose between classes of one subject.
  const narrowings = [
    (taught: Class) => typeof teachers !== 'string' && teachers.includes(taught.professor),
    (taught: Class) => placementLabel(row) !== '' && fits(taught, row),
    (taught: Class) =>
      partsOf(taught.section ?? ' ').some((section) => fits(student, { ...placementOf(taught), section })),
  ];
  const [taught, another] = narrowings.reduce(
    (left, keeps) => (left.some(keeps) ? left.filter(keeps) : left),
    catalogue.classesOf(row.subjectCode),
  );
  if (!taught)
    return `There is no class of ${row.subjectCode}. Add a row for it, with its professor and no roll number.`;
  return another
    ? `${row.subjectCode} has several classes. Give the section, or the professor's e-mail address.`
    : { taught, studentIds: [student.id], coTeachers: [] };
}

/** Classes first, so that an elective's rows may come before the row that makes its class. It writes nothing but new classes. */
export async function planClasses(
  catalogue: Catalogue,
  given: GivenClass[],
  warn: Warn,
): Promise<ClassPlan[]> {
  const claimed = new Set(
    await mapInTurns(given, ({ row }) => (row && !row.rollNumber ? exactClass(catalogue, row) : undefined)),
  );
  const [empty, mixed, unlabelled] = [new Set<string>(), new Set<string>(), new Set<Class>()];
  const renamed = new Set<string>();
  const classes = await mapInTurns(given, ({ row }): ClassPlan | undefined => {
    const found = row && !row.rollNumber ? classOf(catalogue, row, claimed) : undefined;
    if (!row || typeof found !== 'object') return typeof found === 'string' ? found : undefined;
    const { taught } = found;
    if (row.subjectName && nameKey(row.subjectName) !== nameKey(taught.subjectName))
      renamed.add(`${taught.subjectCode} is ${quoted(taught.subjectName)}, not ${quoted(row.subjectName)}`);
    const { students, emptyParts } = catalogue.studentsAt(row, taught);
    const batches = [...new Set(students.flatMap(({ batch }) => batch ?? []))].sort();
    if (batches.length > 1) mixed.add(`${taught.subjectCode} (${listed(batches)})`);
    if (placementLabel(row))
      for (const part of emptyParts) empty.add(`${taught.subjectCode} (${placementLabel(part)})`);
    else if (found.isNew) unlabelled.add(taught);
    return { ...found, studentIds: students.map(({ id }) => id) };
  });

  const firsts = new Map<string, GivenClass>();
  const plans = await mapInTurns(given, (each, index) => {
    const { row, fault = '' } = each;
    const plan = classes[index] ?? (row?.rollNumber ? planElective(catalogue, row, row.rollNumber) : fault);
    if (typeof plan === 'string') return plan;
    if (row?.rollNumber) unlabelled.delete(plan.taught);
    const key = [
      plan.taught.id,
      row?.rollNumber?.toLowerCase(),
      ...plan.coTeachers.map(({ id }) => id),
    ].join();
    const first = firsts.get(key);
    firsts.set(key, first ?? each);
    return first ? `A duplicate of ${placeOf(first)}.` : plan;
  });

  if (renamed.size > 0)
    warn(`A subject code has one name, which an import never changes: ${listed([...renamed])}.`);
  if (empty.size > 0)
    warn(
      `No student matches ${listed([...empty])}, so nobody is enrolled there. Check the spelling, or import the students first.`,
    );
  if (unlabelled.size > 0)
    warn(
      `Nobody is enrolled in ${listed([...unlabelled].map(({ subjectCode }) => subjectCode))}, for which no department, batch, section or roll numbers are given.`,
    );
  if (mixed.size > 0)
    warn(
      `Students of several batches are enrolled in ${listed([...mixed])}. If that is not meant, add a Batch column of intake years.`,
    );
  return plans;
}
