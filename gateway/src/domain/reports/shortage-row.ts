import { CountingRules, naturalKey, Placement } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { Term } from '../../db/entities/term';
import { Counts, Figures } from '../ledger/figures';
import { countsOverall, judgingTerm, subjectOf } from '../ledger/rules';
import { sumOverall, sumSubject } from '../ledger/student-sums';

export interface ShortageStudent extends Placement {
  id: string;
  name: string;
  email: string;
  rollNumber: string | null;
}

export interface ListedSubject {
  code: string;
  name: string;
}

export interface ShortageRow {
  student: ShortageStudent;
  overall: Figures;
  /** A subject's classes, such as its lecture and its lab, are added together. */
  subjects: (ListedSubject & { figures: Figures; classIds: string[] })[];
  classesLeftOut: Class[];
}

/** One student in one class. */
export interface Part {
  enrollmentId: string;
  taught: Class;
  figures: Figures;
}

interface Judging {
  countingRules: CountingRules;
  terms: Term[];
  asOf: Date;
}

/** For a list's classes, oldest first: their subjects in order of code, and the way to make a student's line. */
export function shortageRowsOver(classes: Class[], { countingRules, terms, asOf }: Judging) {
  const named = new Map(
    classes
      .filter(countsOverall)
      .map(subjectOf)
      .map(({ key, code, name }) => [key, { code, name }]),
  );
  const subjects = [...named]
    .sort(([one], [other]) => (naturalKey(one) < naturalKey(other) ? -1 : 1))
    .map(([, subject]) => subject);
  const positions = new Map(subjects.map((subject, index) => [subject, index]));
  const places = new Map(
    classes.map((taught, age) => {
      const subject = countsOverall(taught) ? named.get(subjectOf(taught).key) : undefined;
      return [taught, { subject, rank: ((subject && positions.get(subject)) ?? 0) * classes.length + age }];
    }),
  );

  const judgeOf = (parts: Part[]) =>
    (terms.length > 1 && judgingTerm(parts.map(({ taught }) => taught))) || countingRules;
  const figuresIn = (parts: Part[]) => parts.map(({ figures }) => figures);

  function added(parts: Part[]): Figures {
    const [only] = parts;
    if (
      parts.length === 1 &&
      only?.taught.term === countingRules &&
      +only.figures.asOf === +asOf &&
      !only.figures.earlierClasses
    )
      return only.figures;
    return sumSubject(figuresIn(parts), judgeOf(parts), asOf);
  }

  function rowOf(student: ShortageStudent, parts: Part[], halfDays?: Counts): ShortageRow {
    parts.sort((one, other) => (places.get(one.taught)?.rank ?? 0) - (places.get(other.taught)?.rank ?? 0));
    const groups: { subject: ListedSubject; parts: Part[] }[] = [];
    const [counted, classesLeftOut]: [Part[], Class[]] = [[], []];
    for (const part of parts) {
      const place = places.get(part.taught);
      const last = groups.at(-1);
      if (!place?.subject) classesLeftOut.push(part.taught);
      else if (last?.subject === place.subject) last.parts.push(part);
      else groups.push({ subject: place.subject, parts: [part] });
      if (place?.subject) counted.push(part);
    }
    const own = groups.map(({ subject: { code, name }, parts: ofSubject }) => ({
      code,
      name,
      figures: added(ofSubject),
      classIds: ofSubject.map(({ taught }) => taught.id),
    }));
    return {
      student,
      subjects: own,
      classesLeftOut,
      overall: sumOverall(figuresIn(counted), judgeOf(counted), asOf, halfDays),
    };
  }

  return { subjects, rowOf };
}
