import { headingKey } from './header';
import type { Section } from './layout';

/** What a title says after one of these labels, as in "Subject Code: CS201", in one cell or in two. */
export function factInTitles<Field extends string>(
  { titles }: Section<Field>,
  labels: RegExp[],
): string | undefined {
  for (const label of labels)
    for (const { cells } of titles) {
      const parts = cells.flatMap((cell) => cell?.split(/ ?: ?/) ?? []).filter(Boolean);
      const at = parts.findIndex((part) => label.test(headingKey(part)));
      if (at >= 0 && parts[at + 1]) return parts[at + 1];
    }
  return undefined;
}

export function titleTexts<Field extends string>({ titles }: Section<Field>): string[] {
  return titles.map(({ cells }) => cells.filter(Boolean).join(' '));
}
