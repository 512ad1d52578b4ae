import type { CountingRules } from './counting-rules';
import { reaches } from './requirement';

// Slabs are kept as text, highest first, such as "90=5, 85=4, 75=2.5".

export function slabsIn(text = ''): { from: number; marks: number }[] {
  return [...text.matchAll(/(\d+)=([\d.]+)/g)].map(([, from, marks]) => ({
    from: Number(from),
    marks: Number(marks),
  }));
}

/** Null where the term sets no slabs, or nothing has been counted. Below the lowest slab it is 0. */
export function internalMarksOf(attended: number, total: number, rules: CountingRules): number | null {
  if (!rules.markSlabs || total === 0) return null;
  return slabsIn(rules.markSlabs).find(({ from }) => reaches(attended, total, from, rules))?.marks ?? 0;
}
