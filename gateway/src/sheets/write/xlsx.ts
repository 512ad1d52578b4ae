import type { Readable } from 'node:stream';
import { inHelpings } from './helpings';
import type { About, Cell, Sheet, Tab } from './download';
import { streamZip, type ZipEntry } from './zip';

// Written here because the maintained libraries build a whole workbook in memory, in one stretch of the event loop.

export const XLSX_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** Indexes into `cellXfs` below. Format 49 is text, so that editing a roll number does not turn it into a number. */
const STYLE = { number: 0, text: 1, heading: 2, bold: 3, wrapped: 4, numberHeading: 5 };

const STYLES = `<styleSheet ${MAIN}>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill><fill><patternFill patternType="solid"><fgColor rgb="FFEEEEFD"/></patternFill></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="6"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyAlignment="1"><alignment horizontal="left" indent="1"/></xf>
<xf numFmtId="49" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1" applyAlignment="1"><alignment horizontal="left" indent="1" vertical="top" wrapText="1"/></xf>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>
<xf numFmtId="49" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1" applyAlignment="1"><alignment horizontal="right" vertical="top" wrapText="1"/></xf></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

function relationships(targets: [type: string, target: string][]): string {
  const each = targets.map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

function contentType(part: string, type: string): string {
  return `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
}

/** The header and the first two columns, on each printed page. A tab's name holds no quote. */
const printTitles = (name: string, index: number) =>
  `<definedName name="_xlnm.Print_Titles" localSheetId="${index}">${escaped(`'${name}'!$A:$B,'${name}'!$1:$1`)}</definedName>`;

function fixedParts(tables: string[], others: string[]) {
  const tabs = [...tables, ...others];
  const sheets = tabs.map((_name, index) => `worksheets/sheet${index + 1}`);
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${contentType('workbook', 'sheet.main')}${contentType('styles', 'styles')}${sheets.map((part) => contentType(part, 'worksheet')).join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>${tabs.map((name, index) => `<sheet name="${escaped(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`).join('')}</sheets><definedNames>${tables.map(printTitles).join('')}</definedNames></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...sheets.map((part): [string, string] => ['worksheet', `${part}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': STYLES,
  };
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\n': '\n', '\t': '\t' };

/** What XML cannot hold is written as _xHHHH_, and so is the underscore of text that already looks like that. */
function escaped(text: string): string {
  return text.replace(
    /[&<>\p{Cc}\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4}_)/gu,
    (found) => ENTITIES[found] ?? `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

function columnName(index: number): string {
  return (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** Text is always an inline string, which no spreadsheet runs as a formula. */
function rowXml(cells: Cell[], line: number, styles?: number | number[], height?: number): string {
  const each = cells.map((cell, index) => {
    if (cell === null || cell === undefined || cell === '') return '';
    const style = Array.isArray(styles) ? styles[index] : styles;
    const at = `r="${columnName(index)}${line}"`;
    if (typeof cell === 'number') return `<c ${at} s="${style ?? STYLE.number}"><v>${cell}</v></c>`;
    return `<c ${at} s="${style ?? STYLE.text}" t="inlineStr"><is><t${/^\s|\s$/.test(cell) ? ' xml:space="preserve"' : ''}>${escaped(cell)}</t></is></c>`;
  });
  return `<row r="${line}"${height ? ` ht="${height}" customHeight="1"` : ''}>${each.join('')}</row>`;
}

function widthsXml(widths: number[], asText = false): string {
  return `<cols>${widths.map((width, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"${asText ? ` style="${STYLE.text}"` : ''}/>`).join('')}</cols>`;
}

/** In characters: about as much as can be read when it is shrunk to the long side of a page. */
const PAGE_WIDTH = 300;

/** A page's head is the first two lines about the workbook. There `&` starts a code, and 255 characters are the most. */
function pageXml({ columns }: Tab, about: About = []): string {
  const pages = Math.ceil(columns.reduce((sum, { width }) => sum + width, 0) / PAGE_WIDTH);
  const head = about.slice(0, 2).map(([label, text]) =>
    `${label}: ${text}`
      .replaceAll('&', '&&')
      .slice(0, 115)
      .replace(/&+$|\p{Surrogate}/gu, ''),
  );
  return `<pageSetup paperSize="9" orientation="landscape" fitToWidth="${pages}" fitToHeight="0"/><headerFooter><oddHeader>${escaped(`&L${head.join('\n')}&R&A`)}</oddHeader><oddFooter>&amp;CPage &amp;P of &amp;N</oddFooter></headerFooter>`;
}

/** The header, and the first two columns, stay in view. A heading stands over its column's numbers. */
async function* tableXml(tab: Tab, about: About | undefined) {
  const { columns, batches, totals } = tab;
  const headerOver = (rows: Cell[][]) =>
    rowXml(
      columns.map(({ heading }) => heading),
      1,
      columns.map((_column, index) =>
        rows.some((cells) => typeof cells[index] === 'number') ? STYLE.numberHeading : STYLE.heading,
      ),
      48,
    );
  yield `${XML}<worksheet ${MAIN}><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><sheetViews><sheetView workbookViewId="0"><pane xSplit="2" ySplit="1" topLeftCell="C2" activePane="bottomRight" state="frozen"/></sheetView></sheetViews>`;
  yield `${widthsXml(
    columns.map(({ width }) => width),
    !about,
  )}<sheetData>`;
  let line = 1;
  for await (const rows of inHelpings(batches))
    yield (line === 1 ? headerOver(rows) : '') + rows.map((cells) => rowXml(cells, ++line)).join('');
  if (line === 1) yield headerOver([]);
  yield `${totals ? rowXml(totals, line + 1, STYLE.bold) : ''}</sheetData>${pageXml(tab, about)}</worksheet>`;
}

function aboutXml(about: About): string {
  return `<worksheet ${MAIN}>${widthsXml([16, 70])}<sheetData>${about.map((cells, index) => rowXml(cells, index + 1, STYLE.wrapped, Math.min(409, 16 * Math.ceil(cells[1].length / 65)))).join('')}</sheetData></worksheet>`;
}

/** A sheet's name has at most 31 characters, few marks, and no twin. The end of a long one is kept, since sections differ there. */
function tabNames(wanted: string[]): string[] {
  const taken = new Set(['about', 'history']);
  return wanted.map((text) => {
    const plain = text.replace(/[^\p{L}\p{M}\p{N}&().-]+/gu, ' ').trim() || 'Sheet';
    const short = (plain.length > 26 ? `${plain.slice(0, 10)}..${plain.slice(-14)}` : plain).replace(
      /\p{Surrogate}/gu,
      '',
    );
    let name = short;
    for (let nth = 2; taken.has(name.toLowerCase()); nth++) name = `${short} ${nth}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

/** With no `about`, it is to be filled in. */
export function streamWorkbook(tabs: Tab[], about?: About): Readable {
  const parts = fixedParts(tabNames(tabs.map(({ name }) => name)), about ? ['About'] : []);
  const sheets = [...tabs.map((tab) => tableXml(tab, about)), ...(about ? [[XML + aboutXml(about)]] : [])];
  return streamZip([
    ...Object.entries(parts).map(([name, xml]): ZipEntry => [name, [XML + xml]]),
    ...sheets.map((pieces, index): ZipEntry => [`xl/worksheets/sheet${index + 1}.xml`, pieces]),
  ]);
}

export function streamXlsx(sheet: Sheet): Readable {
  return streamWorkbook([{ ...sheet, name: sheet.about ? 'Attendance' : 'Import' }], sheet.about);
}
