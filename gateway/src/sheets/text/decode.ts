import { SHEET_ENCODINGS } from '@haazir/schema';
import iconv from 'iconv-lite';
import { nextTurn } from '../../scheduling/next-turn';
import { type Reading, unreadable } from '../sheet';

/** What offices here save. Given every code page, the detector would choose among them by one or two letters. */
const LIKELY = ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];

async function detect(bytes: Buffer): Promise<string | null> {
  const { chardet } = await import('jschardet');
  // It reads a sample, and the plain letters that a file starts with say nothing.
  const start = Math.max(0, bytes.toString('latin1').search(/[\x80-\xff]/) - 1000) & ~1;
  await nextTurn();
  return chardet.detect(bytes.subarray(start), { includeEncodings: LIKELY }).encoding;
}

/** The text of a file, in the chosen encoding or else the detected one, and that encoding's name. */
export async function decode(
  bytes: Buffer,
  chosen: string | undefined,
  { warn }: Reading,
): Promise<{ text: string; encoding: string }> {
  const found = chosen ?? (await detect(bytes));
  await nextTurn();
  if (!found || !iconv.encodingExists(found))
    throw unreadable('This is not a spreadsheet or a text file. Choose a CSV, TSV or xlsx file.');
  const encoding = found.toLowerCase().replace('ascii', 'utf-8').replace('16-', '16');
  const text = iconv.decode(bytes, found === 'ascii' ? 'utf-8' : found);
  const name = SHEET_ENCODINGS[encoding] ?? encoding;
  if (encoding !== 'utf-8')
    warn(`The text was read as ${name}, not UTF-8. If names look wrong, choose another encoding.`);
  else if (text.includes('\uFFFD'))
    warn('Some letters cannot be read as UTF-8. If names look wrong, choose another encoding.');
  return { text, encoding };
}
