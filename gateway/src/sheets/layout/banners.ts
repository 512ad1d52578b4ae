import { mapInTurns } from '../../scheduling/in-turns';
import type { Reading, SheetRow } from '../sheet';
import { FOOTER } from './furniture';
import type { Layout, Section } from './layout';

/** What a row says, if that is one text, or a label and its value. */
export function loneText({ cells }: SheetRow): string | undefined {
  const texts = [...new Set(cells)].filter((cell) => cell !== undefined);
  return texts.length === 1 || (texts.length === 2 && texts[0]?.endsWith(':')) ? texts.join(' ') : undefined;
}

/** Parts a table at each banner. A banner holds until the next of its kind. */
export async function splitAtBanners<Field extends string>(
  whole: Section<Field>,
  { bannerKind }: Pick<Layout<Field>, 'bannerKind'>,
  { hasGone }: Reading,
): Promise<Section<Field>[]> {
  if (!bannerKind) return [whole];
  let part: Section<Field> = { ...whole, body: [] };
  const parts = [part];
  await mapInTurns(
    whole.body,
    (row, index) => {
      const kind = bannerKind(row, whole.body[index + 1]);
      if (!kind) return void part.body.push(row);
      const banners = new Map([[kind, row], ...[...part.banners].filter(([other]) => other !== kind)]);
      if (part.body.length === 0 && !part.banners.has(kind)) return void (part.banners = banners);
      part.closer = [kind, row];
      parts.push((part = { ...whole, banners, body: [] }));
    },
    hasGone,
  );
  // What follows the last record is a footer, however much it looks like a banner.
  const last = parts.at(-2);
  if (last && part.body.every((row) => loneText(row) !== undefined && FOOTER.test(loneText(row) ?? ''))) {
    last.footers = [
      ...[...part.banners.values()].filter((row) => row.line >= (last.closer?.[1].line ?? 0)),
      ...part.body,
    ];
    parts.pop();
  }
  return parts;
}
