import { Parser } from 'saxen';
import { nextTurn } from '../../scheduling/next-turn';
import { unreadable } from '../sheet';
import type { Part } from './archive';

/** No cell or tag is anywhere near as long. The parser would search all of one again for each piece that it is given. */
const LONGEST_TOKEN = 1024 * 1024;
const DEEPEST = 100;

export type Attributes = Record<string, string | undefined>;

interface Visitor {
  open?: (tag: string, attributes: () => Attributes) => void;
  close?: (tag: string) => void;
  /** The text of a value or of a string, but not of a phonetic guide. */
  text?: (text: string, tag: 'v' | 't') => void;
}

const NAMED: Attributes = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function withoutEntities(raw: string): string {
  return raw.replace(/&(?:#(x?)([\da-f]+)|(\w+));/gi, (entity, hex?: string, code?: string, name?: string) =>
    code ? String.fromCodePoint(parseInt(code, hex ? 16 : 10)) : (NAMED[name ?? ''] ?? entity),
  );
}

/** Tags come without their prefixes. */
export async function walk(part: Part | undefined, { open, close, text }: Visitor): Promise<void> {
  if (!part) return;
  const path: string[] = [];
  const parser = new Parser();
  let sinceTag = 0;
  function hear(content: string): void {
    const tag = path.at(-1);
    if ((tag === 't' || tag === 'v') && path.at(-2) !== 'rPh')
      text?.(
        content.replace(/_x([\da-f]{4})_/gi, (_escape, code: string) =>
          String.fromCharCode(parseInt(code, 16)),
        ),
        tag,
      );
  }
  parser.on('openTag', (name, attributes) => {
    const tag = name.slice(name.indexOf(':') + 1);
    if (path.push(tag) > DEEPEST) throw new Error('Tags are nested too deeply');
    sinceTag = 0;
    open?.(tag, attributes);
  });
  parser.on('closeTag', () => {
    const tag = path.pop() ?? '';
    close?.(tag);
  });
  parser.on('text', (raw) => hear(withoutEntities(raw)));
  parser.on('cdata', hear);

  const decoder = new TextDecoder();
  for await (const chunk of part()) {
    if ((sinceTag += chunk.length) > LONGEST_TOKEN)
      throw unreadable('The workbook has a cell with more than a megabyte of text. Shorten it.');
    parser.write(decoder.decode(chunk, { stream: true }));
    await nextTurn();
  }
  parser.end();
}

/** Those of each such tag, or of each inside another. */
export async function attributesOf(
  part: Part | undefined,
  wanted: string,
  within?: string,
): Promise<Attributes[]> {
  const found: Attributes[] = [];
  let inside = !within;
  await walk(part, {
    open(tag, attributes) {
      if (tag === within) inside = true;
      else if (tag === wanted && inside)
        found.push(
          Object.fromEntries(
            Object.entries(attributes()).map(([name, value = '']) => [
              name.replace(/^.*:/, ''),
              withoutEntities(value),
            ]),
          ),
        );
    },
    close: (tag) => tag === within && (inside = false),
  });
  return found;
}

export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}
