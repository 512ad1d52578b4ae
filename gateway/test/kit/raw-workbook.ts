import { strToU8, zipSync } from 'fflate';

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
export const reference = (row, column) => `${String.fromCharCode(65 + column)}${row + 1}`;
const relationships = (targets) =>
  `<Relationships>${targets.map(([type, target], index) => `<Relationship Id="r${index}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`).join('')}</Relationships>`;

/**
 * A workbook written by hand, for what no writing library would make. Its parts have unusual names, as the format allows.
 * A tab has `rows`, and may have `merges`, `hiddenRows`, `hiddenColumn` and `hidden`. A cell is text, a number,
 * `{ value, format }` or `{ type, xml }`.
 */
export function rawWorkbook(tabs, { from1904 = false, slash = '/' } = {}) {
  const [strings, formats] = [[], ['General']];
  function cellXml(cell, at) {
    if (cell === '' || cell === undefined) return '';
    if (typeof cell === 'string') return `<c r="${at}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    const { value = cell, format = 'General', type = 'n', xml = `<v>${value}</v>` } = Object(cell);
    if (!formats.includes(format)) formats.push(format);
    return `<c r="${at}" t="${type}" s="${formats.indexOf(format)}">${xml}</c>`;
  }
  const named = Object.entries(tabs).map(([name, tab]) => ({
    name,
    ...(Array.isArray(tab) ? { rows: tab } : tab),
  }));
  const sheets = named.map(({ rows, merges = [], hiddenRows = [], hiddenColumn }, index) => [
    `book/tabs/Tab${index}.xml`,
    `<worksheet>${hiddenColumn ? `<cols><col min="${hiddenColumn}" max="${hiddenColumn}" hidden="1"/></cols>` : ''}<sheetData>${rows
      .map(
        (cells, row) =>
          `<row r="${row + 1}" hidden="${hiddenRows.includes(row + 1)}">${cells.map((cell, column) => cellXml(cell, reference(row, column))).join('')}</row>`,
      )
      .join(
        '',
      )}</sheetData><mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells></worksheet>`,
  ]);
  const parts = [
    ...sheets,
    ['_rels/.rels', relationships([['officeDocument', '/book/Main.xml']])],
    [
      'book/_rels/Main.xml.rels',
      relationships([
        ...named.map((_tab, index) => ['worksheet', `tabs/Tab${index}.xml`]),
        ['sharedStrings', '../Words.xml'],
        ['styles', 'looks.xml'],
      ]),
    ],
    [
      'book/Main.xml',
      `<x:workbook><x:workbookPr date1904="${from1904}"/><x:sheets>${named.map(({ name, hidden }, index) => `<x:sheet name="${escaped(name)}" state="${hidden ? 'hidden' : 'visible'}" r:id="r${index}"/>`).join('')}</x:sheets></x:workbook>`,
    ],
    ['Words.xml', `<sst>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`],
    [
      'book/looks.xml',
      `<styleSheet><numFmts>${formats.map((code, index) => `<numFmt numFmtId="${200 + index}" formatCode="${escaped(code)}"/>`).join('')}</numFmts><cellXfs>${formats.map((_code, index) => `<xf numFmtId="${200 + index}"/>`).join('')}</cellXfs></styleSheet>`,
    ],
  ];
  return zipSync(Object.fromEntries(parts.map(([name, xml]) => [name.replaceAll('/', slash), strToU8(xml)])));
}
