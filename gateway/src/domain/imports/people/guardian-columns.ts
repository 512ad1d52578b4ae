import { headingKey } from '../../../sheets/layout/header';
import type { Heading, Warn } from '../../../sheets/layout/layout';

/** A sheet gives one guardian. Of several, the first that is here. */
const GUARDIANS = ['(guardian|parent|parents?(or)?guardian)', 'father', 'mother'];

export const GUARDIAN_HEADINGS = {
  guardianEmail: GUARDIANS.map((who) => new RegExp(`^${who}s?e?mail(id|address)?$`)),
  guardianPhone: GUARDIANS.map((who) => new RegExp(`^${who}s?(phone|mobile|contact|cell)(no|number)?$`)),
  guardianName: GUARDIANS.map((who) => new RegExp(`^(${who}s?(full)?name|nameof(the)?${who})$`)),
};
type Field = keyof typeof GUARDIAN_HEADINGS;
const FIELDS = Object.keys(GUARDIAN_HEADINGS) as Field[];

/** Keeps a father's name from being joined to a mother's address. The address decides whose they are, or else the phone. */
export function ofOneGuardian<Columns extends Partial<Record<Field, number>>>(
  columns: Columns,
  headings: Heading[],
  warn: Warn,
): Columns {
  const keys = headings.map((heading) => headingKey(heading.join(' ')));
  const parentOf = (field: Field) => /father|mother/.exec(keys[columns[field] ?? -1] ?? '')?.[0];
  const parent = FIELDS.map(parentOf).find(Boolean);
  const mixed = FIELDS.filter((field) => (parentOf(field) ?? parent) !== parent);
  if (!parent || mixed.length === 0) return columns;
  warn(`One guardian is read from each row, and here it is the ${parent}.`);
  const own = mixed.map((field) => {
    const at = keys.findIndex(
      (key) => key.includes(parent) && GUARDIAN_HEADINGS[field].some((form) => form.test(key)),
    );
    return [field, at < 0 ? undefined : at] as const;
  });
  return { ...columns, ...Object.fromEntries(own) };
}
