// Reads the cells of an xlsx as text. The ready-made readers unpack without a limit, build a grid as large as the
// file claims to be, and drop the format that shows roll number 7 as 007; so this stands on an unzipper and a parser.

import { SHEET_LIMITS } from '@haazir/schema';
import { Parser } from 'saxen';
import { HasGone } from '../scheduling/lane';
import { nextTurn } from '../scheduling/next-turn';
import { openArchive, Part } from './archive';
import { addRow, SheetError, type SheetRow, unreadable } from './sheet';

/** No cell or tag is anywhere near as long. The parser would search all of one again for each piece that it is given. */
const LONGEST_TOKEN = 1024 * 1024;
const SLICE = 64 * 1024;

type Attributes = Record<string, string | undefined>;

interface Visitor {
  open?: (tag: string, attributes: () => Attributes) => void;
  close?: (tag: string) => void;
  /** The text of a value or of a string, but not of a phonetic guide. */
  text?: (text: string) => void;
}

async function walk(part: Part | undefined, { open, close, text }: Visitor): Promise<void> {
  if (!part) return;
  const path: string[] = [];
  const parser = new Parser();
  let sinceTag = 0;
  parser.on('openTag', (name, attributes) => {
    const tag = name.slice(name.indexOf(':') + 1);
    path.push(tag);
    sinceTag = 0;
    open?.(tag, attributes);
  });
  parser.on('closeTag', () => {
    const tag = path.pop() ?? '';
    close?.(tag);
  });
  parser.on('text', (raw, decode) => {
    if ((path.at(-1) !== 't' && path.at(-1) !== 'v') || path.at(-2) === 'rPh') return;
    const plain = raw.replace(/&#(x?)([\da-f]+);|&\w+;/gi, (entity, hex?: string, code?: string) =>
      code ? String.fromCodePoint(parseInt(code, hex ? 16 : 10)) : decode(entity),
    );
    text?.(
      plain.replace(/_x([\da-f]{4})_/gi, (_escape, code: string) => String.fromCharCode(parseInt(code, 16))),
    );
  });
  const decoder = new TextDecoder();
  for await (const chunk of part())
    for (let at = 0; at < chunk.length; at += SLICE) {
      const slice = chunk.subarray(at, at + SLICE);
      if ((sinceTag += slice.length) > LONGEST_TOKEN)
        throw unreadable('The workbook has a cell with more than a megabyte of text. Shorten it.');
      parser.write(decoder.decode(slice, { stream: true }));
      await nextTurn();
    }
  parser.end();
}

async function attributesOf(part: Part | undefined, wanted: string, within?: string): Promise<Attributes[]> {
  const found: Attributes[] = [];
  let inside = !within;
  await walk(part, {
    open(tag, attributes) {
      if (tag === within) inside = true;
      else if (tag === wanted && inside) found.push(attributes());
    },
    close: (tag) => tag === within && (inside = false),
  });
  return found;
}

async function sharedStrings(part: Part | undefined): Promise<string[]> {
  const strings: string[] = [];
  await walk(part, {
    open: (tag) => tag === 'si' && strings.push(''),
    text: (text) => strings.push(`${strings.pop()}${text}`),
  });
  return strings;
}

/** For each cell style, how many digits it pads a number to. */
async function paddings(styles: Part | undefined): Promise<number[]> {
  const formats = new Map(
    (await attributesOf(styles, 'numFmt')).map(({ numFmtId, formatCode }) => [numFmtId, formatCode]),
  );
  return (await attributesOf(styles, 'xf', 'cellXfs')).map(
    ({ numFmtId }) => /^0{1,32}$/.exec(formats.get(numFmtId) ?? '')?.[0].length ?? 0,
  );
}

function numberText(stored: string, padding = 0): string {
  const whole = /^\d+$/.test(stored)
    ? stored
    : Number.isSafeInteger(Number(stored))
      ? String(Number(stored))
      : undefined;
  return whole?.padStart(padding, '0') ?? stored;
}

function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]+/.exec(reference ?? '')?.[0];
  return letters === undefined
    ? undefined
    : [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

async function rowsOf(sheet: Part | undefined, strings: string[], padding: number[]): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  let [line, column, stored] = [0, -1, ''];
  let cells: (string | undefined)[] = [];
  let cell: Attributes = {};
  await walk(sheet, {
    open(tag, attributes) {
      if (tag === 'row') [line, column, cells] = [Number(attributes().r) || line + 1, -1, []];
      if (tag !== 'c') return;
      cell = attributes();
      [column, stored] = [columnOf(cell.r) ?? column + 1, ''];
    },
    text: (text) => (stored += text),
    close(tag) {
      if (tag === 'row') addRow(rows, line, cells);
      if (tag !== 'c' || stored === '' || column >= SHEET_LIMITS.columns) return;
      const { t: type = 'n', s: style } = cell;
      cells[column] =
        type === 's'
          ? strings[Number(stored)]
          : type === 'n'
            ? numberText(stored, padding[Number(style)])
            : stored;
    },
  });
  return rows;
}

/** The rows of each sheet that is not hidden, in the order of their tabs. */
export async function readWorkbook(bytes: Buffer, hasGone?: HasGone): Promise<SheetRow[][]> {
  try {
    const parts = await openArchive(bytes, /^xl\/.*\.(xml|rels)$/, hasGone);
    if (!parts.get('xl/workbook.xml'))
      throw unreadable('This is an archive or a document, but not an xlsx workbook. Save it as xlsx or CSV.');
    const targets = new Map(
      (await attributesOf(parts.get('xl/_rels/workbook.xml.rels'), 'Relationship')).map(
        ({ Id, Target = '' }) => [Id, Target.replace(/^(\/xl\/)?/, 'xl/')],
      ),
    );
    const [strings, padding] = [
      await sharedStrings(parts.get('xl/sharedStrings.xml')),
      await paddings(parts.get('xl/styles.xml')),
    ];
    const visible = (await attributesOf(parts.get('xl/workbook.xml'), 'sheet')).filter(
      ({ state = 'visible' }) => state === 'visible',
    );
    const names = new Set(
      visible.map((sheet) => targets.get(Object.entries(sheet).find(([name]) => name.endsWith(':id'))?.[1])),
    );
    const sheets = [];
    for (const name of names) sheets.push(await rowsOf(parts.get(name ?? ''), strings, padding));
    return sheets;
  } catch (error) {
    throw error instanceof SheetError
      ? error
      : unreadable('The workbook is damaged, or was not fully copied. Save it again.');
  }
}
