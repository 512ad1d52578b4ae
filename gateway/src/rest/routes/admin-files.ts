import { formatDateTime, userFilterInput, zoneOf } from '@haazir/schema';
import { todayOf } from '../../domain/core/context';
import { issueActivationLinks } from '../../domain/people/invitations';
import { mapInTurns } from '../../scheduling/in-turns';
import { CSV_TYPE, streamCsv } from '../../sheets/write/csv';
import { type Route } from '../route';

export const adminFileRoutes: Route[] = [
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
          formatDateTime(expiresAt, zoneOf(context.actor)),
        ].map((cell) => cell ?? ''),
      );
      return {
        fileName: `activation-links-${todayOf(context)}.csv`,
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
