import { headingKey, keyColumnsOf, textsOf } from './header';
import type { Columns, Layout, Section } from './layout';

/** The columns of each block, where a list is printed in several side by side. Nearly always there is one. */
export function blocksOf<Field extends string>(
  { headings, columns, body }: Section<Field>,
  layout: Pick<Layout<Field>, 'headings' | 'keys'>,
): Columns<Field>[] {
  const own = headings.map((heading) => headingKey(textsOf(heading).at(-1)));
  const keys = keyColumnsOf(columns, layout);

  const isAgainAt = (index: number, shift: number) =>
    Boolean(own[index]) && own[index + shift] === own[index];
  // A wide sheet may repeat its keys for the reader's eye, and then they say the same in each row.
  const differs = (shift: number) =>
    body
      .slice(0, 200)
      .some(({ cells }) => keys.some((key) => cells[key + shift] && cells[key + shift] !== cells[key]));
  const shifts = [...own.keys()].filter(
    (shift) => shift > 0 && keys.every((key) => isAgainAt(key, shift)) && differs(shift),
  );

  const shifted = (shift: number) =>
    Object.fromEntries(
      Object.entries<number | undefined>(columns).flatMap(([field, index = -1]) =>
        isAgainAt(index, shift) ? [[field, index + shift]] : [],
      ),
    ) as Columns<Field>;
  return [columns, ...shifts.map(shifted)];
}
