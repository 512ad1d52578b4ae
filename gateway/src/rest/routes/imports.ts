import { DUTY_FIELDS, ImportedRow, ImportResult, problemsOf, queryFlag } from '@haazir/schema';
import { buffer } from 'node:stream/consumers';
import { optional, z } from 'zod';
import type { Context } from '../../domain/core/context';
import { refuseInvalid } from '../../domain/core/domain-error';
import { classOptions, importClasses } from '../../domain/imports/classes/import-classes';
import { figureOptions, importFigures } from '../../domain/imports/figures/import-figures';
import { importDuties } from '../../domain/imports/import-duties';
import { emailPattern, importPeople } from '../../domain/imports/people/import-people';
import { importTimetable, timetableOptions } from '../../domain/imports/timetable/import-timetable';
import { Imported } from '../../domain/imports/uploaded-table';
import { sheetOptions } from '../../sheets/table';
import type { Sheet } from '../../sheets/write/download';
import { streamXlsx, XLSX_TYPE } from '../../sheets/write/xlsx';
import { type Input, route, type Route } from '../route';
import * as shapes from '../shapes';

const skippedFileOption = z.object({ skippedFile: optional(queryFlag('skippedFile')) });

function toFillIn(fileName: string, headings: string[], rows: (string | undefined)[][] = []): Sheet {
  return {
    fileName,
    columns: headings.map((heading) => ({ heading, width: heading === 'Why skipped' ? 70 : 22 })),
    batches: [rows],
  };
}

/** A workbook and not CSV, which a spreadsheet would open with 007 as 7. */
function answering<Row extends ImportedRow>(run: (context: Context, input: Input) => Promise<Imported<Row>>) {
  return async (context: Context, input: Input): Promise<ImportResult<Row>> => {
    const { data: options, error } = skippedFileOption.safeParse(input);
    if (error) refuseInvalid(problemsOf(error));
    const { skipped, ...answer } = await run(context, input);
    if (!options?.skippedFile) return answer;
    const { headings, rows } = await skipped();
    return {
      ...answer,
      skippedFile: (await buffer(streamXlsx(toFillIn('skipped', headings, rows)))).toString('base64'),
    };
  };
}

function templateRoute(
  kind: 'users' | 'classes' | 'figures' | 'timetable' | 'duties',
  headings: string[],
): Route {
  return {
    call: `GET /admin/${kind}/import/template.xlsx`,
    summary: `Download an empty ${kind} sheet to fill in.`,
    role: 'college_admin',
    contentType: XLSX_TYPE,
    download: () =>
      Promise.resolve({ fileName: `${kind}-template.xlsx`, content: streamXlsx(toFillIn(kind, headings)) }),
  };
}

const options = sheetOptions.extend(skippedFileOption.shape);

export const importRoutes: Route[] = [
  route({
    call: 'POST /admin/users/import',
    summary: 'Import professors and students from a CSV, TSV or xlsx file, sent as the body.',
    role: 'college_admin',
    takes: options.extend({ emailPattern }),
    takesFile: true,
    answers: shapes.importedPeople,
    handle: answering(importPeople),
  }),
  route({
    call: 'POST /admin/classes/import',
    summary: 'Import classes and electives from a CSV, TSV or xlsx file, sent as the body.',
    role: 'college_admin',
    takes: options.extend(classOptions.shape),
    takesFile: true,
    answers: shapes.importedClasses,
    handle: answering(importClasses),
  }),
  route({
    call: 'POST /admin/figures/import',
    summary:
      'Import figures so far, or a register of students by dates, from a CSV, TSV or xlsx file sent as the body.',
    role: 'college_admin',
    takes: options.extend(figureOptions.shape),
    takesFile: true,
    answers: shapes.importedFigures,
    handle: answering(importFigures),
  }),
  route({
    call: 'POST /admin/timetable/import',
    summary:
      "Import a term's timetable from a list of slots, FET's CSV export or a grid of days by periods, sent as the body.",
    role: 'college_admin',
    takes: options.extend(timetableOptions.shape),
    takesFile: true,
    answers: shapes.importedSlots,
    handle: answering(importTimetable),
  }),
  route({
    call: 'POST /admin/duties/import',
    summary: 'Give duties from a CSV, TSV or xlsx file, sent as the body.',
    role: 'college_admin',
    takes: options,
    takesFile: true,
    answers: shapes.importedDuties,
    handle: answering(importDuties),
  }),
  templateRoute('duties', Object.values(DUTY_FIELDS)),
  templateRoute('timetable', ['Day', 'From', 'To', 'Subject Code', 'Section', 'Room']),
  templateRoute('users', [
    'Roll No',
    'Name',
    'Email',
    'Role',
    'Department',
    'Batch',
    'Section',
    'Lab Group',
    'Guardian Name',
    'Guardian Email',
    'Guardian Phone',
  ]),
  templateRoute('classes', [
    'Subject Code',
    'Subject Name',
    'Professor Email',
    'Department',
    'Batch',
    'Section',
    'Lab Group',
    'Roll No',
  ]),
  templateRoute('figures', ['Roll No', 'Name', 'Subject Code', 'Held', 'Attended', 'As Of']),
];
