import assert from 'node:assert/strict';

import writeWorkbook from 'write-excel-file/node';

import { MAX_MARKS, SHEET_LIMITS } from '@haazir/schema';

import { query } from '../harness/database';
import type { Site } from './halls';
import { peopleSheet } from './heavy-callers';
import { call, graphql } from './http';
import { ms, type Result } from './statistics';

/** The longest that the gateway's event loop has been held since this was last asked. */
async function longestHold(metricsUrl: string): Promise<number> {
  const metrics = await (await fetch(`${metricsUrl}/metrics`)).text();
  return 1000 * Number(/^nodejs_eventloop_lag_max_seconds (\S+)/m.exec(metrics)?.[1]);
}

/** Each stated limit, on a gateway whose heap is capped. It adds 50,000 students to the college. */
export async function atTheLimits(site: Site, metricsUrl: string): Promise<Result[]> {
  const { rows } = SHEET_LIMITS;
  const fetchAll = async (path: string, body?: string | object) =>
    (await call(site.url + path, 'admin', body)).arrayBuffer();
  async function mutate(token: string, mutation: string, variables?: object): Promise<void> {
    const { result } = await graphql<{ result: { userErrors: object[] } }>(
      site.url,
      token,
      mutation,
      variables,
    );
    assert.deepEqual(result.userErrors, []);
  }
  const sheet = peopleSheet(rows);
  const workbook = await writeWorkbook(sheet.split('\n').map((line) => line.split(','))).toBuffer();
  const lines = (header: string, line: (n: number) => string, count = rows) =>
    [header, ...Array.from({ length: count }, (_, n) => line(n))].join('\n');
  const [classId] = site.classIds;

  const calls: Record<string, () => Promise<unknown>> = {
    'pages of 500, to the cost limit': () =>
      graphql(
        site.url,
        'admin',
        '{ classes(first: 12) { nodes { enrollments(first: 500) { nodes { student { name email } attendance { percentage standing } } } } } }',
      ),
    'a query for each of 500 rows': () =>
      graphql(
        site.url,
        'admin',
        `{ class(id: "${classId}") { enrollments(first: 500) { nodes { history(first: 5) { nodes { outcome } } } } } }`,
      ),
    'a workbook of 50,000 people, previewed': () => fetchAll('/admin/users/import?dryRun=true', workbook),
    'a sheet of 50,000 people, imported': () => fetchAll('/admin/users/import', sheet),
    'all 55,000 users, by REST': () => fetchAll('/admin/users'),
    'their shortage list, as a workbook': () => fetchAll('/admin/shortage.xlsx'),
    '10,000 activation links': async () => {
      await query(site.databaseUrl, `update user_account set section = 'B' where roll_number like 'N1____'`);
      await fetchAll('/admin/users/activation-links.csv', { section: 'B' });
    },
    '50,000 electives, previewed': () =>
      fetchAll(
        '/admin/classes/import?dryRun=true',
        lines('Subject Code,Roll No', (n) => `S0${n % 6},N${n}`),
      ),
    '50,000 figures, previewed': () =>
      fetchAll(
        '/admin/figures/import?dryRun=true',
        lines(
          'Roll No,Code,Held,Attended,As Of',
          (n) =>
            `R${100_000 + (n % 5000)},S${Math.floor((n % 5000) / 500)}${Math.floor(n / 5000)},9,7,2020-01-01`,
        ),
      ),
    '5,000 marks in one call': async () => {
      await fetchAll(
        '/admin/classes/import',
        lines('Subject Code,Roll No', (n) => `S00,N${n}`, MAX_MARKS),
      );
      const ids = await query<{ id: string }>(
        site.databaseUrl,
        'select student_id as id from enrollment where class_id = $1 limit $2',
        [classId, MAX_MARKS],
      );
      const input = {
        startTime: new Date(Date.now() - 7_200_000),
        endTime: new Date(Date.now() - 3_600_000),
        presentStudentIds: ids.map(({ id }) => id),
      };
      await mutate(
        'professor0',
        `mutation ($input: SessionRecordInput!) { result: sessionRecord(classId: "${classId}", input: $input) { userErrors { message } } }`,
        { input },
      );
    },
    "that class's register and list": async () => {
      await fetchAll(`/admin/classes/${classId}/register.xlsx`);
      await (await call(`${site.url}/prof/classes/${classId}/enrollments`, 'professor0')).arrayBuffer();
    },
    '50,000 people deactivated': () =>
      mutate(
        'admin',
        'mutation { result: usersDeactivate(filter: { department: "CSE" }) { userErrors { message } } }',
      ),
  };

  const holds: [name: string, ms: number][] = [];
  for (const [name, send] of Object.entries(calls)) {
    await longestHold(metricsUrl);
    await send();
    holds.push([name, await longestHold(metricsUrl)]);
  }
  const longest = holds
    .sort(([, one], [, other]) => other - one)
    .filter(([, hold], index) => index === 0 || hold > 100);
  return [
    {
      work: `The event loop, through ${holds.length} calls at their limits, with a heap of 384 MB`,
      goal: 'never held for 100 ms',
      measured: longest.map(([name, hold]) => `${ms(hold)} for ${name}`).join('; '),
      met: holds.every(([, hold]) => hold <= 100),
    },
  ];
}
