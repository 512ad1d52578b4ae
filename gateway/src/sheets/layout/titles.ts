import type { SheetRow } from '../sheet';
import { headingKey } from './header';
import type { Section } from './layout';

/** What one of these rows says after one of these labels, as in "Subject Code: CS201", in one cell or in two. */
export function factIn(rows: SheetRow[], labels: RegExp[]): string | undefined {
  for (const label of labels)
    for (const { cells } of rows) {
      const parts = [...new Set(cells)].flatMap((cell) => cell?.split(/ ?: ?/) ?? []).filter(Boolean);
      const at = parts.findIndex((part) => label.test(headingKey(part)));
      if (at >= 0 && parts[at + 1]) return parts[at + 1];
    }
  return undefined;
}

export function textOf({ cells }: SheetRow): string {
  return [...new Set(cells)].filter(Boolean).join(' ');
}

/** Its banners and titles, nearest first. */
export function titleTexts<Field extends string>({ banners, titles }: Section<Field>): string[] {
  return [...banners.values(), ...titles.toReversed()].map(textOf);
}
