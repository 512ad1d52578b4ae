import { shortageInput } from '@haazir/schema';
import { todayOf } from '../../domain/core/context';
import { exportCollege, exportOwnData } from '../../domain/export/export';
import { readPublishedFile } from '../../domain/publications/read';
import { readWholeEligibility } from '../../domain/reports/eligibility';
import {
  aboutList,
  eligibilitySheet,
  monthlySheet,
  sectionTabs,
} from '../../domain/reports/eligibility-sheets';
import { readMonthly } from '../../domain/reports/monthly';
import { CSV_TYPE } from '../../sheets/write/csv';
import { streamWorkbook, XLSX_TYPE } from '../../sheets/write/xlsx';
import { ZIP_TYPE } from '../../sheets/write/zip';
import type { Route } from '../route';
import { sheetRoutes } from './reports';

const OF_A_LIST = { role: 'college_admin', takes: shortageInput } as const;

export const termEndRoutes: Route[] = [
  ...(['csv', 'xlsx'] as const).map((extension): Route => ({
    call: `GET /admin/publications/:id.${extension}`,
    summary: 'Download a published list, byte for byte as it was published.',
    role: 'college_admin',
    contentType: extension === 'csv' ? CSV_TYPE : XLSX_TYPE,
    download: (context, { id }) => readPublishedFile(context, { id, extension }),
  })),
  ...sheetRoutes(
    '/admin/eligibility',
    {
      ...OF_A_LIST,
      summary: 'Download a row for each student and subject, with eligibility and internal marks.',
    },
    async (context, input, today) => eligibilitySheet(await readWholeEligibility(context, input), today),
  ),
  ...sheetRoutes(
    '/admin/monthly',
    { ...OF_A_LIST, summary: 'Download the same rows, month by month.' },
    async (context, input, today) => monthlySheet(await readMonthly(context, input), today),
  ),
  {
    ...OF_A_LIST,
    call: 'GET /admin/sections.xlsx',
    summary: 'Download a workbook with a sheet for each section, of its own subjects.',
    contentType: XLSX_TYPE,
    async download(context, input) {
      const list = await readWholeEligibility(context, input);
      return {
        fileName: `sections-${todayOf(context)}.xlsx`,
        content: streamWorkbook(await sectionTabs(list), aboutList(list)),
      };
    },
  },
  {
    call: 'GET /admin/export.zip',
    summary: "Download all of the college's records, as CSV files, with the certificates.",
    role: 'college_admin',
    contentType: ZIP_TYPE,
    download: async (context) => ({
      fileName: `haazir-export-${todayOf(context)}.zip`,
      content: await exportCollege(context),
    }),
  },
  {
    call: 'GET /student/export.zip',
    summary: 'Download your own records, in the same form.',
    role: 'student',
    contentType: ZIP_TYPE,
    download: async (context) => ({
      fileName: `my-attendance-${todayOf(context)}.zip`,
      content: await exportOwnData(context),
    }),
  },
];
