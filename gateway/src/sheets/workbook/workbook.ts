import { SHEET_LIMITS } from '@haazir/schema';
import { posix } from 'node:path';
import { Overloaded } from '../../scheduling/lane';
import { type Reading, SheetError, type Tab, unreadable } from '../sheet';
import { openArchive, type Part } from './archive';
import { readNumberFormats } from './number-formats';
import { readWorksheet } from './worksheet';
import { attributesOf, isTrue, walk } from './xml';

// Reads the cells of an xlsx as text. The ready-made readers unpack without a limit, build a grid as large as the
// file claims to be, and drop the format that shows roll number 7 as 007; so this stands on an unzipper and a parser.

type Parts = Map<string, Part>;

/** What a part refers to. The package's own references are those of the part named ''. */
async function relationshipsOf(parts: Parts, name: string) {
  const folder = posix.dirname(name);
  const listed = await attributesOf(
    parts.get(posix.join(folder, '_rels', `${posix.basename(name)}.rels`)),
    'Relationship',
  );
  return listed.map(({ Id: id, Type = '', Target = '' }) => ({
    id,
    kind: posix.basename(Type),
    name: posix
      .resolve('/', folder, Target.replaceAll('\\', '/').replaceAll('%20', ' '))
      .slice(1)
      .toLowerCase(),
  }));
}

async function readSharedStrings(part: Part | undefined): Promise<string[]> {
  const strings: string[] = [];
  await walk(part, {
    open: (tag) => tag === 'si' && strings.push(''),
    text: (text) => strings.push(`${strings.pop()}${text}`),
  });
  return strings;
}

async function readTabs(parts: Parts, reading: Reading): Promise<Tab[]> {
  const main =
    (await relationshipsOf(parts, '')).find(({ kind }) => kind === 'officeDocument')?.name ??
    'xl/workbook.xml';
  const sheets = await attributesOf(parts.get(main), 'sheet', 'sheets');
  if (sheets.length === 0)
    throw unreadable(
      parts.has('content.xml') && parts.has('meta-inf/manifest.xml')
        ? 'This is an OpenDocument file, such as .ods, and not an xlsx workbook. Save it as xlsx or CSV.'
        : 'This is an archive or a document, but not an xlsx workbook. Save it as xlsx or CSV.',
    );
  const related = await relationshipsOf(parts, main);
  const partOf = (wanted: string) => parts.get(related.find(({ kind }) => kind === wanted)?.name ?? '');
  const [settings] = await attributesOf(parts.get(main), 'workbookPr');
  const shared = {
    strings: await readSharedStrings(partOf('sharedStrings')),
    formatOf: await readNumberFormats(partOf('styles'), isTrue(settings?.date1904)),
  };

  const tabs: Tab[] = [];
  const names = new Map(related.map(({ id, name }) => [id, name]));
  let rows = 0;
  for (const { id, name = '', state = 'visible' } of sheets) {
    const part = parts.get(names.get(id) ?? '');
    // Each is read once, however many tabs name it.
    if (!parts.delete(names.get(id) ?? '')) continue;
    const tab = { name, hidden: state !== 'visible', ...(await readWorksheet(part, shared, reading)) };
    if ((rows += tab.rows.length) > 3 * SHEET_LIMITS.rows)
      throw new SheetError(
        'tooLarge',
        'The workbook has too many rows in all. Save just the tabs to import.',
      );
    tabs.push(tab);
  }
  return tabs;
}

/** In their order in the workbook. */
export async function readWorkbook(bytes: Buffer, reading: Reading): Promise<Tab[]> {
  try {
    return await readTabs(await openArchive(bytes, reading.hasGone), reading);
  } catch (error) {
    throw error instanceof SheetError || error instanceof Overloaded
      ? error
      : unreadable('The workbook is damaged, or was not fully copied. Save it again.');
  }
}
