import { type CountingRules, DEFAULT_RULES, localDay } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { Term } from '../../db/entities/term';
import { Sql, sql } from '../../db/sql';

export function rulesOf({ term }: Class): CountingRules {
  return term ?? DEFAULT_RULES;
}

/** Anyone can register as a professor, so only a confirmed one's classes count towards an overall figure. */
export function countsOverall({ college, professor, closedProfessorConfirmed }: Class): boolean {
  return college !== null && (closedProfessorConfirmed ?? professor.confirmed);
}

/** One that was archived alone is not. */
export function isInTermsLists({ archivedAt, archivedWithTerm }: Class): boolean {
  return !archivedAt || archivedWithTerm;
}

/** Whether class `c`, of professor `p`, is in its term's overall figures. */
export const isCoveredOverall = sql`(c.term_id is not null and (c.archived_at is null or c.archived_with_term)
  and coalesce(c.closed_professor_confirmed, p.confirmed))`;

/** Who a list says teaches it. */
export function professorNameOf({ professor, closedProfessorName }: Class): string {
  return closedProfessorName ?? professor.name;
}

/** Whether overall figures cover class `c`: it is of the term or, with none given, archived or current as asked. */
export function isCovered({ termId, archived }: { termId?: string; archived?: boolean }): Sql {
  return termId
    ? sql`c.term_id = ${termId} and (c.archived_at is null or c.archived_with_term)`
    : sql`(c.archived_at is not null) = ${archived === true}`;
}

/** Terms follow each other by their first days, or else by when they were made. */
export function latestFirst(one: Term, other: Term): number {
  const dayOf = ({ firstDay, createdAt, timeZone }: Term) => firstDay ?? localDay(createdAt, timeZone);
  return (
    dayOf(other).localeCompare(dayOf(one)) ||
    +other.createdAt - +one.createdAt ||
    other.name.localeCompare(one.name)
  );
}

/** The term whose rules judge these classes added together: the one that has most of them. */
export function judgingTerm(classes: Class[]): Term | undefined {
  const counts = new Map<Term, number>();
  for (const { term } of classes) if (term) counts.set(term, (counts.get(term) ?? 0) + 1);
  return [...counts].sort(([one, many], [other, more]) => more - many || latestFirst(one, other))[0]?.[0];
}

/** The subject that a class is judged in. Classes of one term with the same `key` are added together. */
export function subjectOf({ subjectCode, subjectName, practical, term }: Class) {
  const isApart = practical && term?.practicalsApart;
  const [code, name] = isApart
    ? [`${subjectCode} (P)`, `${subjectName} (Practical)`]
    : [subjectCode, subjectName];
  return { key: code.toLowerCase(), code, name };
}

/** The shortage list adds up classes by subject code, so a new code regroups all that the class has counted. */
export function isRegroupedBy(subjectCode: string, taught: Class): boolean {
  return countsOverall(taught) && subjectCode.toLowerCase() !== taught.subjectCode.toLowerCase();
}
