import {
  DEFAULT_CREDITS,
  fits,
  type Placement,
  placementKey,
  placementLabel,
  placementOf,
} from '@haazir/schema';
import { Class } from '../../../db/entities/class';
import { College } from '../../../db/entities/college';
import { Subject } from '../../../db/entities/subject';
import { Term } from '../../../db/entities/term';
import { User } from '../../../db/entities/user';
import { execute, sql } from '../../../db/sql';
import { mapInTurns } from '../../../scheduling/in-turns';
import { type Allotted, formerLabelsOf } from '../../classes/former-labels';
import { insertClass } from '../../classes/manage';
import { inTermOrArchive } from '../../classes/read';
import { loadSpellings } from '../../college/departments';
import { studentsOn } from '../../college/listed-students';
import { termForNewClass } from '../../college/terms';
import { type ActorContext, collegeOf } from '../../core/context';
import { isEnrollable } from '../../enrollments/add';
import { type ClassRow, partsOf } from './class-rows';
import { teacherFinder } from './teachers';

const folded = (value: string | null) => (value ?? '').toLowerCase();

interface Student extends Placement {
  id: string;
  name: string;
  rollNumber: string | null;
}

/** Those who can be enrolled, placed as at a term's end. A college has thousands, but few distinct places for them to be. */
async function loadCohorts({ em }: ActorContext, { collegeId, lastDay }: Term): Promise<Student[][]> {
  const students = await execute<Student>(
    em,
    sql`select id, name, roll_number as "rollNumber", department, batch, section, lab_group as "group" from ${studentsOn(lastDay)} u
        where college_id = ${collegeId} and id in (select id from user_account where college_id = ${collegeId} and ${isEnrollable})`,
  );
  const cohorts = new Map<string, Student[]>();
  await mapInTurns(students, (student) => {
    const key = placementKey(student);
    if (!cohorts.get(key)?.push(student)) cohorts.set(key, [student]);
  });
  return [...cohorts.values()];
}

/** A college's subjects, professors and students, and the current classes of one term or of all, read once for a whole import. */
export async function loadCatalogue(context: ActorContext, termId?: string) {
  const { em, clock } = context;
  const college = await em.findOneOrFail(College, collegeOf(context));
  const subjects = new Map(
    (await em.find(Subject, { college })).map((subject) => [folded(subject.code), subject]),
  );
  const teachersIn = teacherFinder(await em.find(User, { college, role: 'professor', deactivatedAt: null }));
  const classes = new Map<string, Class[]>();
  const classesOf = (code: string) => classes.get(folded(code)) ?? [];
  const remember = (taught: Class) =>
    classes.set(folded(taught.subjectCode), [...classesOf(taught.subjectCode), taught]);
  const term = await termForNewClass(context, college, termId);
  const { spellLabel, storeDepartments } = await loadSpellings(context, college.id);
  const keyOf = (allotted: Allotted) =>
    `${folded(allotted.subjectCode)} ${placementKey(spellLabel(allotted))}`;
  const relabelled = new Map<string, Class[]>();
  for (const taught of await em.find(
    Class,
    { college, ...inTermOrArchive({ termId, archived: false }) },
    { orderBy: { createdAt: 'asc' } },
  )) {
    remember(taught);
    for (const key of formerLabelsOf(taught).map(keyOf))
      relabelled.set(key, [...(relabelled.get(key) ?? []), taught]);
  }

  const cohortsIn = new Map<Term | null, Student[][]>();
  for (const each of new Set([term, ...[...classes.values()].flat().flatMap((taught) => taught.term ?? [])]))
    cohortsIn.set(each, await loadCohorts(context, each));
  const byRoll = new Map<string, Student>();
  for (const cohort of cohortsIn.get(term) ?? [])
    await mapInTurns(cohort, (student) => byRoll.set(folded(student.rollNumber), student));

  return {
    spellLabel,
    storeDepartments,
    cohortsIn,
    classesOf,
    /** Those with the row's code and label, and then those that had them before an edit. */
    classesLabelled: (row: ClassRow) => [
      ...classesOf(row.subjectCode).filter((taught) => placementKey(taught) === placementKey(row)),
      ...(relabelled.get(keyOf(row)) ?? []),
    ],
    teachersIn,
    student: (roll: string) => byRoll.get(folded(roll)),
    /** With no cell filled, nobody. A label such as "A+B" is two, unless some students have just that. */
    studentsAt(row: Placement, taught: Class): { students: Student[]; emptyParts: Placement[] } {
      const cohorts = placementLabel(row) ? (cohortsIn.get(taught.term) ?? []) : [];
      const at = (label: Placement) => cohorts.filter(([first = {}]) => fits(first, label));
      let labels: Placement[] = [placementOf(row)];
      for (const part of ['department', 'section', 'group'] as const) {
        const typed = row[part];
        if (typed && at({ [part]: typed }).length === 0)
          labels = labels.flatMap((label) =>
            partsOf(typed)
              .slice(0, 8)
              .map((each) => ({ ...label, [part]: each })),
          );
      }
      return {
        students: [...new Set(labels.flatMap(at))].flat(),
        emptyParts: labels.filter((label) => at(label).length === 0),
      };
    },
    /** Undefined when the subject is new and the row does not name it. */
    addClass(
      { subjectCode: code, subjectName: name, department, batch, section, group }: ClassRow,
      professor: User,
    ): Class | undefined {
      const subject =
        subjects.get(folded(code)) ??
        (name &&
          em.create(Subject, { college, code, name, credits: DEFAULT_CREDITS, createdAt: clock.now() }));
      if (!subject) return undefined;
      subjects.set(folded(code), subject);
      const naming = {
        subject,
        subjectName: subject.name,
        subjectCode: subject.code,
        collegeLabel: college.name,
      };
      const taught = insertClass(context, {
        ...naming,
        professor,
        term,
        autoApprove: false,
        department,
        batch,
        section,
        group,
      });
      remember(taught);
      return taught;
    },
  };
}

export type Catalogue = Awaited<ReturnType<typeof loadCatalogue>>;
