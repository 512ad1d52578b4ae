import { stringify } from 'csv-stringify/sync';

export const CSV_TYPE = 'text/csv; charset=utf-8';

/** A spreadsheet would run text that begins like a formula, so such text gets a leading apostrophe. */
function defused(text: string): string {
  return /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
}

export function toCsv(rows: (string | number)[][]): string {
  return stringify(rows, {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
    cast: { string: defused },
  });
}

/** A Content-Disposition that is safe for any name. Letters beyond ASCII survive in its `filename*`. */
export function attachment(fileName: string): string {
  const plain = fileName.replace(/[^\w.-]/g, '_');
  const full = fileName.replace(/[^\p{L}\p{M}\p{N}_.-]/gu, '_');
  const extended = full === plain ? '' : `; filename*=UTF-8''${encodeURIComponent(full)}`;
  return `attachment; filename="${plain}"${extended}`;
}
