import { parse } from 'csv-parse/sync';
import { readSheet } from 'read-excel-file/node';
import writeExcelFile from 'write-excel-file/node';

export const delimited = (rows, delimiter = ',', newline = '\r\n') =>
  rows
    .map((cells) =>
      cells
        .map((cell) =>
          /["\n]/.test(cell) || String(cell).includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell,
        )
        .join(delimiter),
    )
    .join(newline) + newline;

export const workbook = (rows) =>
  writeExcelFile(rows.map((cells) => cells.map((cell) => (cell === '' ? null : cell)))).toBuffer();

export function upload(admin, path, file, query = '') {
  return admin.rest('POST', `${path}${path.includes('?') ? '&' : '?'}${query}`, Buffer.from(file), {
    'content-type': 'application/x-www-form-urlencoded',
  });
}

export const importer = (path) => async (admin, rows, query?) => {
  const { status, body } = await upload(admin, path, Array.isArray(rows) ? delimited(rows) : rows, query);
  if (status !== 200) throw new Error(`Answered ${status}: ${body.error}`);
  return body.rows;
};

export const importPeople = importer('/admin/users/import');
export const importClasses = importer('/admin/classes/import');
export const importFigures = importer('/admin/figures/import');

/** A download's rows by heading, read by a library that shares nothing with the writer. */
export async function download(caller, path) {
  const { status, bytes, text } = await caller.get(path);
  if (status !== 200) throw new Error(`Answered ${status}: ${text}`);
  if (path.includes('.csv')) return parse(bytes, { bom: true, columns: true });
  const [headings, ...rows] = await readSheet(bytes);
  return rows.map((cells) =>
    Object.fromEntries(headings.map((heading, index) => [heading, cells[index] ?? ''])),
  );
}
