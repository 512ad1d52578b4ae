import assert from 'node:assert/strict';
import { parse } from 'csv-parse/sync';
import { print } from 'graphql';
import { Client } from 'pg';
import { readSheet } from 'read-excel-file/node';
import { StudentDashboardDocument } from '../mf-student/generated/graphql';
import { HALL } from './college';
import { query } from '../harness/database';
import { burst, type Site, trickle } from './halls';
import { call, graphql } from './http';
import { ms, percentile, type Result, takeTurns, timed, times } from './statistics';

const DASHBOARD = print(StudentDashboardDocument);

// Written to be as quick as one query can be here, so that the comparison is a hard one.
const AGGREGATE = `
  select u.roll_number, u.name, u.email, coalesce(attended, 0) as attended
  from enrollment e join user_account u on u.id = e.student_id
  left join (select student_id, count(*)::int as attended from mark where status in ('present', 'late')
    and session_id = any(array(select id from attendance_session where class_id = $1 and start_time <= now())) group by 1) m using (student_id)
  where e.class_id = $1 and e.status = 'approved' order by u.roll_key`;

/** Times a download to its last byte, and checks it afterwards. */
async function download(
  url: string,
  token: string,
  check: (bytes: Buffer) => unknown,
  body?: string,
): Promise<number> {
  const start = performance.now();
  const bytes = Buffer.from(await (await call(url, token, body)).arrayBuffer());
  const elapsed = performance.now() - start;
  await check(bytes);
  return elapsed;
}

const rowsOf = (bytes: Buffer) => parse<Record<string, string>>(bytes, { bom: true, columns: true });
const parsed = <Answer>(bytes: Buffer) => JSON.parse(bytes.toString()) as Answer;
const classPath = (site: Site) => `${site.url}/prof/classes/${site.classIds[0]}`;
/** The hand-written query knows nothing of leave, which every twentieth student has. */
const withoutLeave = <Row>(rows: Row[]) => rows.filter((_row, index) => index % 20 > 0);

interface Report {
  summary: { statistics: { attendedSessions: number } }[];
}

export async function classReports(site: Site): Promise<Result[]> {
  const client = new Client(site.databaseUrl);
  await client.connect();
  const aggregate = () => client.query<{ attended: number }>(AGGREGATE, [site.classIds[0]]);
  const expected = withoutLeave((await aggregate()).rows.map(({ attended }) => attended));
  const agrees = (attended: unknown[]) =>
    assert.deepEqual(withoutLeave(attended.slice(0, HALL).map(Number)), expected);
  const workbook = (check: (bytes: Buffer) => unknown) =>
    download(`${classPath(site)}/register.xlsx`, 'professor0', check);

  const { query, report, csv } = await takeTurns(
    15,
    {
      query: () => timed(aggregate),
      report: () =>
        download(`${classPath(site)}/attendance`, 'professor0', (bytes) =>
          agrees(parsed<Report>(bytes).summary.map(({ statistics }) => statistics.attendedSessions)),
        ),
      csv: () =>
        download(`${classPath(site)}/export.csv`, 'professor0', (bytes) =>
          agrees(rowsOf(bytes).map((row) => row.Attended)),
        ),
    },
    3,
  ).finally(() => client.end());
  const { register } = await takeTurns(5, {
    register: () =>
      workbook(async (bytes) => agrees((await readSheet(bytes)).slice(1).map((row) => row[63]))),
  });
  const waits = await trickle(site, async () => {
    for (let round = 0; round < 10; round++) await workbook((bytes) => assert.ok(bytes.length > 10_000));
  });

  const slower = Math.max(report, csv);
  return [
    {
      work: 'Class report and CSV, 500 by 60',
      goal: 'at most 3× one aggregate query',
      measured: `${times(slower / query)}: ${ms(report)} and ${ms(csv)} against ${ms(query)}`,
      met: slower <= 3 * query,
    },
    {
      work: 'Register workbook, 500 by 60',
      goal: 'under 500 ms',
      measured: ms(register),
      met: register < 500,
    },
    {
      work: 'Marks while workbooks are written',
      goal: 'keep flowing: p95 under 100 ms',
      measured: ms(percentile(waits, 0.95)),
      met: percentile(waits, 0.95) < 100,
    },
  ];
}

/** Checked against the marks that are stored, added up without the product's help. */
async function shortageOf(site: Site): Promise<() => Promise<number>> {
  const stored = await query<{ marks: number }>(
    site.databaseUrl,
    'select count(*)::int as marks from mark join user_account u on u.id = student_id group by roll_key order by roll_key',
  );
  const expected = withoutLeave(stored.map(({ marks }) => marks));
  return () =>
    download(`${site.url}/admin/shortage.csv`, 'admin', (bytes) =>
      assert.deepEqual(withoutLeave(rowsOf(bytes).map((row) => Number(row.Attended))), expected),
    );
}

export async function shortageList(site: Site): Promise<Result[]> {
  const { csv, page } = await takeTurns(5, {
    csv: await shortageOf(site),
    page: () =>
      timed(async () => {
        const { shortage } = await graphql<{ shortage: { totalCount: number } }>(
          site.url,
          'admin',
          '{ shortage { totalCount nodes { overall { percentage } } } }',
        );
        assert.equal(shortage.totalCount, site.students);
      }),
  });
  let firstRows = 0;
  const whole = await timed(async () => {
    const start = performance.now();
    const { body } = await call(`${site.url}/admin/shortage.csv`, 'admin');
    let size = 0;
    await body?.pipeTo(
      new WritableStream<Uint8Array>({
        write: (chunk) =>
          void (firstRows ||= (size += chunk.length) > 10_000 ? performance.now() - start : 0),
      }),
    );
  });
  return [
    {
      work: 'Shortage list, 1.8 million places',
      goal: 'under 1 s',
      measured: `${ms(page)} as a page, ${ms(csv)} as CSV`,
      met: Math.max(page, csv) < 1000,
    },
    {
      work: 'Exports stream',
      goal: 'first rows before three quarters of the time',
      measured: `${ms(firstRows)} of ${ms(whole)}`,
      met: firstRows < 0.75 * whole,
    },
  ];
}

/** As many new people as the college has, who are then taken away again. */
async function importAgain(site: Site): Promise<number> {
  const sheet = [
    'Name,Email,Roll No',
    ...Array.from({ length: site.students }, (_, n) => `New Student,new${n}@example.edu,N${n}`),
  ].join('\n');
  const created = (bytes: Buffer) =>
    parsed<{ rows: { outcome: string }[] }>(bytes).rows.filter(({ outcome }) => outcome === 'created').length;
  const elapsed = await download(
    `${site.url}/admin/users/import`,
    'admin',
    (bytes) => assert.equal(created(bytes), site.students),
    sheet,
  );
  await query(
    site.databaseUrl,
    `set session_replication_role = replica; delete from user_account where name = 'New Student'`,
  );
  return elapsed;
}

export async function growth(small: Site, large: Site): Promise<Result[]> {
  const shortages = new Map([
    [small, await shortageOf(small)],
    [large, await shortageOf(large)],
  ]);
  const works: [string, number, number, (site: Site) => Promise<number>][] = [
    ['check-in', 1.3, 9, async (site) => (await burst(site, 1, 'rest')).elapsed],
    [
      'class report',
      1.3,
      21,
      (site) =>
        download(`${classPath(site)}/attendance`, 'professor0', (bytes) =>
          assert.equal(parsed<Report>(bytes).summary.length, HALL),
        ),
    ],
    [
      'student dashboard',
      1.3,
      51,
      (site) =>
        timed(async () => {
          const { myEnrollments } = await graphql<{ myEnrollments: { nodes: object[] } }>(
            site.url,
            'student1',
            DASHBOARD,
            { archived: false },
          );
          assert.equal(myEnrollments.nodes.length, 6);
        }),
    ],
    ['shortage list', 12, 3, async (site) => (await shortages.get(site)?.()) ?? NaN],
    ['import', 12, 3, importAgain],
  ];

  const results: Result[] = [];
  for (const [name, most, rounds, measure] of works) {
    const { before, after } = await takeTurns(
      rounds,
      { before: () => measure(small), after: () => measure(large) },
      Math.ceil(rounds / 3),
    );
    const [from, to] = [small, large].map(({ students }) => students.toLocaleString('en-US'));
    results.push({
      work: `From ${from} students to ${to}: ${name}`,
      goal: `at most ${most}×`,
      measured: `${times(after / before)}: ${ms(before)} to ${ms(after)}`,
      met: after <= most * before,
    });
  }
  return results;
}
