// The small change of warnings.

export function quoted(text: string): string {
  return `“${text.length > 60 ? `${text.slice(0, 57)}...` : text}”`;
}

/** Such as "A, B and C", or "A, B and 12 more". */
export function listed(items: readonly (string | number)[], most = 8): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

/** Where a row is. Its tab is given only when several were read. */
export function placeOf({ line, tab }: { line: number; tab?: string }): string {
  return tab === undefined ? `line ${line}` : `line ${line} of ${quoted(tab)}`;
}
