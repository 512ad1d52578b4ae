// Reads the cells of an xlsx as text. The ready-made readers unpack without a limit, build a grid as large as the
// file claims to be, and drop the format that shows roll number 7 as 007; so this stands on an unzipper and a parser.

import { SHEET_LIMITS } from '@haazir/schema';
import { Unzip, UnzipInflate, unzipSync } from 'fflate';
import { Parser } from 'saxen';
import { addRow, SheetError, type SheetRow, unreadable } from './sheet';

const SLICE = 8 * 1024;

type Attributes = Record<string, string | undefined>;

/** Counts what the archive really unpacks to, a slice at a time, since the sizes that it declares may be lies. */
function refuseIfHuge(bytes: Buffer): void {
  let size = 0;
  const unzip = new Unzip((file) => {
    file.ondata = (_error, data) => (size += data?.length ?? 0);
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length && size <= SHEET_LIMITS.unpackedBytes; at += SLICE)
    unzip.push(bytes.subarray(at, at + SLICE));
  refuseOver(size);
}

function refuseOver(size: number): void {
  if (size > SHEET_LIMITS.unpackedBytes)
    throw new SheetError(
      'tooLarge',
      'The workbook unpacks to more than 100 MB. Save just the one sheet, as CSV.',
    );
}

function unpack(bytes: Buffer): Record<string, Uint8Array | undefined> {
  refuseIfHuge(bytes);
  let declared = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      refuseOver((declared += originalSize));
      return /^xl\/.*\.(xml|rels)$/.test(name);
    },
  });
}

interface Visitor {
  open?: (tag: string, attributes: () => Attributes) => void;
  close?: (tag: string) => void;
  /** The text of a value or of a string, but not of a phonetic guide. */
  text?: (text: string) => void;
}

function walk(part: Uint8Array | undefined, { open, close, text }: Visitor): void {
  if (!part) return;
  const path: string[] = [];
  const parser = new Parser();
  parser.on('openTag', (name, attributes) => {
    const tag = name.slice(name.indexOf(':') + 1);
    path.push(tag);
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
  parser.parse(new TextDecoder().decode(part));
}

function attributesOf(part: Uint8Array | undefined, wanted: string, within?: string): Attributes[] {
  const found: Attributes[] = [];
  let inside = !within;
  walk(part, {
    open(tag, attributes) {
      if (tag === within) inside = true;
      else if (tag === wanted && inside) found.push(attributes());
    },
    close: (tag) => tag === within && (inside = false),
  });
  return found;
}

function sharedStrings(part: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  walk(part, {
    open: (tag) => tag === 'si' && strings.push(''),
    text: (text) => strings.push(`${strings.pop()}${text}`),
  });
  return strings;
}

/** For each cell style, how many digits it pads a number to. */
function paddings(styles: Uint8Array | undefined): number[] {
  const formats = new Map(
    attributesOf(styles, 'numFmt').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]),
  );
  return attributesOf(styles, 'xf', 'cellXfs').map(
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

function rowsOf(sheet: Uint8Array | undefined, strings: string[], padding: number[]): SheetRow[] {
  const rows: SheetRow[] = [];
  let [line, column, stored] = [0, -1, ''];
  let cells: (string | undefined)[] = [];
  let cell: Attributes = {};
  walk(sheet, {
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
export function readWorkbook(bytes: Buffer): SheetRow[][] {
  try {
    const parts = unpack(bytes);
    if (!parts['xl/workbook.xml'])
      throw unreadable('This is an archive or a document, but not an xlsx workbook. Save it as xlsx or CSV.');
    const targets = new Map(
      attributesOf(parts['xl/_rels/workbook.xml.rels'], 'Relationship').map(({ Id, Target = '' }) => [
        Id,
        Target.replace(/^(\/xl\/)?/, 'xl/'),
      ]),
    );
    const [strings, padding] = [
      sharedStrings(parts['xl/sharedStrings.xml']),
      paddings(parts['xl/styles.xml']),
    ];
    const visible = attributesOf(parts['xl/workbook.xml'], 'sheet').filter(
      ({ state = 'visible' }) => state === 'visible',
    );
    const names = new Set(
      visible.map((sheet) => targets.get(Object.entries(sheet).find(([name]) => name.endsWith(':id'))?.[1])),
    );
    return [...names].map((name) => rowsOf(parts[name ?? ''], strings, padding));
  } catch (error) {
    throw error instanceof SheetError
      ? error
      : unreadable('The workbook is damaged, or was not fully copied. Save it again.');
  }
}
