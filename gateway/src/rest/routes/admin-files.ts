import { formatDateTime, indiaDay, userFilterInput } from '@haazir/schema';
import { classOptions, importClasses } from '../../domain/imports/import-classes';
import { figureOptions, importFigures } from '../../domain/imports/import-figures';
import { emailPattern, importPeople } from '../../domain/imports/import-people';
import { issueActivationLinks } from '../../domain/people/invitations';
import { mapInTurns } from '../../scheduling/in-turns';
import { sheetOptions } from '../../sheets/table';
import { CSV_TYPE, streamCsv } from '../files/csv';
import { type Route, route } from '../route';
import * as shapes from '../shapes';

export const adminFileRoutes: Route[] = [
  route({
    call: 'POST /admin/users/import',
    summary: 'Import professors and students from a CSV, TSV or xlsx file, sent as the body.',
    role: 'college_admin',
    takes: sheetOptions.extend({ emailPattern }),
    takesFile: true,
    answers: shapes.importedPeople,
    handle: importPeople,
  }),
  route({
    call: 'POST /admin/classes/import',
    summary: 'Import classes and electives from a CSV, TSV or xlsx file, sent as the body.',
    role: 'college_admin',
    takes: sheetOptions.extend(classOptions.shape),
    takesFile: true,
    answers: shapes.importedClasses,
    handle: importClasses,
  }),
  route({
    call: 'POST /admin/figures/import',
    summary: 'Import figures so far, to be brought forward, from a CSV, TSV or xlsx file sent as the body.',
    role: 'college_admin',
    takes: sheetOptions.extend(figureOptions.shape),
    takesFile: true,
    answers: shapes.importedFigures,
    handle: importFigures,
  }),
  {
    call: 'POST /admin/users/activation-links.csv',
    summary: 'Make new activation links for those who have no password, and download them.',
    role: 'college_admin',
    takes: userFilterInput,
    contentType: CSV_TYPE,
    async download(context, filter) {
      const rows = await mapInTurns(await issueActivationLinks(context, filter), ({ user, url, expiresAt }) =>
        [
          user.rollNumber,
          user.name,
          user.email,
          user.department,
          user.batch,
          user.section,
          url,
          formatDateTime(expiresAt),
        ].map((cell) => cell ?? ''),
      );
      return {
        fileName: `activation-links-${indiaDay(context.clock.now())}.csv`,
        content: streamCsv({
          columns: ['Roll Number', 'Name', 'Email', 'Department', 'Batch', 'Section', 'Link', 'Expires'].map(
            (heading) => ({ heading }),
          ),
          batches: [rows],
        }),
      };
    },
  },
];
