import { parse } from 'csv-parse/sync';
import assert from 'node:assert/strict';
import { Client } from 'pg';
import { readSheet } from 'read-excel-file/node';
import { query } from '../harness/database';
import { HALL } from './college';
import { asking, dashboardOf, download } from './downloads';
import { burst, markSteadily, type Site } from './halls';
import { Journeys, queryOf } from './journeys';
import { ms, percentile, type Result, takeTurns, timed, times, within } from './statistics';

// Written to be as quick as one query can be here, so that the comparison is a hard one.
const AGGREGATE = `
  select u.roll_number, u.name, u.email, coalesce(attended, 0) as attended
  from enrollment e join user_account u on u.id = e.student_id
  left join (select student_id, count(*)::int as attended from mark where status in ('present', 'late')
    and session_id = any(array(select id from attendance_session where class_id = $1 and start_time <= now())) group by 1) m using (student_id)
  where e.class_id = $1 and e.status = 'approved' order by u.roll_key`;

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
  const { register, registerCsv } = await takeTurns(9, {
    registerCsv: () =>
      download(`${classPath(site)}/register.csv`, 'professor0', (bytes) =>
        agrees(rowsOf(bytes).map((row) => row.Attended)),
      ),
    register: () =>
      workbook(async (bytes) => agrees((await readSheet(bytes)).slice(1).map((row) => row[63]))),
  });
  const waits = await markSteadily(site, async () => {
    for (let round = 0; round < 10; round++) await workbook((bytes) => assert.ok(bytes.length > 10_000));
  });

  const slower = Math.max(report, csv);
  return [
    {
      work: 'Class report and CSV, 500 by 60',
      goal: 'at most 2× one aggregate query',
      measured: `${times(slower / query)}: ${ms(report)} and ${ms(csv)} against ${ms(query)}`,
      met: slower <= 2 * query,
    },
    { work: 'Register as CSV, 500 by 60', goal: '60 ms', measured: ms(registerCsv), met: registerCsv <= 60 },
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

const overviewOf = (site: Site, journeys: Journeys) =>
  asking(site, 'admin', queryOf(journeys.overview, 'AttendanceOverview'), (answer) =>
    answer.includes('"weekOf"'),
  );

function shortagePageOf(site: Site, journeys: Journeys, order?: object) {
  const [text, variables] = queryOf(journeys.shortage, 'ShortagePage');
  return asking(site, 'admin', [text, { ...variables, ...order }], (answer) =>
    answer.includes(`"totalCount":${site.students},`),
  );
}

export async function collegeReports(site: Site, journeys: Journeys): Promise<Result[]> {
  const { csv, overview, classes, ...pages } = await takeTurns(
    7,
    {
      byRoll: shortagePageOf(site, journeys),
      byName: shortagePageOf(site, journeys, { orderBy: 'name', descending: true }),
      byOverall: shortagePageOf(site, journeys, { orderBy: 'overall' }),
      bySubject: shortagePageOf(site, journeys, { orderBy: 'subject', subjectCode: 'S30' }),
      csv: await shortageOf(site),
      overview: overviewOf(site, journeys),
      classes: () =>
        download(`${site.url}/admin/classes`, 'admin', (bytes) =>
          assert.equal(
            parsed<{ classes: { enrolledStudents: object[] }[] }>(bytes).classes.flatMap(
              (each) => each.enrolledStudents,
            ).length,
            6 * site.students,
          ),
        ),
    },
    2,
  );
  return [
    within('Shortage list: the first page, in its slowest order', Math.max(...Object.values(pages)), 150),
    within('Shortage list as CSV', csv, 500),
    within("The admin's overview", overview, 150),
    within('`GET /admin/classes`, 60 classes of 500', classes, 1000),
  ];
}

/** The same college and the same open term, with and without a past. */
export async function withClosedTerms(fresh: Site, old: Site, journeys: Journeys): Promise<Result[]> {
  const pages = {
    "student's dashboard": [dashboardOf, 201],
    "admin's overview": [overviewOf, 21],
    'shortage list': [shortagePageOf, 21],
  } as const;
  const results: Result[] = [];
  for (const [name, [pageOf, rounds]] of Object.entries(pages)) {
    const { none, seven } = await takeTurns(
      rounds,
      { none: pageOf(fresh, journeys), seven: pageOf(old, journeys) },
      Math.ceil(rounds / 2),
    );
    results.push({
      work: `With seven closed terms: ${name}`,
      goal: 'at most 1.3× that with none',
      measured: `${times(seven / none)}: ${ms(none)} to ${ms(seven)}`,
      met: seven <= 1.3 * none,
    });
  }
  return results;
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

export async function growth(small: Site, large: Site, journeys: Journeys): Promise<Result[]> {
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
    ['student dashboard', 1.3, 51, (site) => dashboardOf(site, journeys)()],
    ['shortage list', 10, 3, async (site) => (await shortages.get(site)?.()) ?? NaN],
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
