import { type CountingRules, DEFAULT_RULES } from '@haazir/schema';
import { Class } from '../../db/entities/class';

export function rulesOf({ college }: Class): CountingRules {
  return college ?? DEFAULT_RULES;
}

/** Anyone can register as a professor, so only a confirmed one's classes count towards an overall figure. */
export function countsOverall({ college, professor }: Class): boolean {
  return college !== null && professor.confirmed;
}

/** The shortage list adds up classes by subject code, so a new code regroups all that the class has counted. */
export function isRegroupedBy(subjectCode: string, taught: Class): boolean {
  return countsOverall(taught) && subjectCode.toLowerCase() !== taught.subjectCode.toLowerCase();
}
