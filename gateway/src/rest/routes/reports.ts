import { dateRangeInput, type Role, shortageInput } from '@haazir/schema';
import { type Context, todayOf } from '../../domain/core/context';
import { readRegister } from '../../domain/reports/register';
import { readWholeShortage } from '../../domain/reports/shortage';
import { CSV_TYPE, streamCsv } from '../../sheets/write/csv';
import { registerSheet, shortageSheet } from '../files/report-sheets';
import type { Sheet } from '../../sheets/write/download';
import { streamXlsx, XLSX_TYPE } from '../../sheets/write/xlsx';
import type { FileRoute, Input, Route } from '../route';

type Described = Pick<FileRoute, 'role' | 'takes' | 'summary'>;

/** One table at two paths: as CSV, and as a workbook. */
export function sheetRoutes(
  path: `/${string}`,
  described: Described,
  make: (context: Context, input: Input, today: string) => Promise<Sheet>,
): FileRoute[] {
  const forms = [
    ['csv', CSV_TYPE, streamCsv],
    ['xlsx', XLSX_TYPE, streamXlsx],
  ] as const;
  return forms.map(([extension, contentType, stream]) => ({
    ...described,
    call: `GET ${path}.${extension}`,
    contentType,
    async download(context, input) {
      const sheet = await make(context, input, todayOf(context));
      return { fileName: `${sheet.fileName}.${extension}`, content: stream(sheet) };
    },
  }));
}

function registerRoutes(prefix: `/${string}`, role: Role): FileRoute[] {
  return sheetRoutes(
    `${prefix}/classes/:id/register`,
    { role, takes: dateRangeInput, summary: "Download a class's register: students by sessions." },
    async (context, { id, from, to }, today) =>
      registerSheet(await readRegister(context, { classId: id, from, to }), today),
  );
}

export const reportRoutes: Route[] = [
  ...registerRoutes('/prof', 'professor'),
  ...registerRoutes('/admin', 'college_admin'),
  ...sheetRoutes(
    '/admin/shortage',
    {
      role: 'college_admin',
      takes: shortageInput,
      summary: 'Download the shortage list: students by subjects, with the overall figure.',
    },
    async (context, input, today) => shortageSheet(await readWholeShortage(context, input), today),
  ),
];
