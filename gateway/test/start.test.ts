import { once } from 'node:events';
import fs from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { readSettingsFile } from '../src/cli/settings-file';
import { readConfig, SETTINGS } from '../src/config';
import { prepareDemo } from '../src/demo/prepare';
import { asLaterRelease, everyRow } from './kit/backups';
import { DAY, PASSWORD, start, typeCode } from './kit/gateway';
import { emptyDatabase, scratchFolder } from './kit/places';

test.each([
  [{ PORT: 'eighty' }, 'PORT must be a whole number from 0 to 65535.'],
  [
    { PUBLIC_URL: 'attend.example.edu' },
    'PUBLIC_URL must be an address that begins with http:// or https://.',
  ],
  [
    { PUBLIC_URL: 'https://example.edu/attendance' },
    'PUBLIC_URL must be an address with no path, such as https://attendance.example.edu.',
  ],
  [
    { DATABASE_URL: 'mysql://user:secret@host/db' },
    'DATABASE_URL must look like postgres://user:password@host/database.',
  ],
  [
    { SMTP_OAUTH_TOKEN_URL: 'http://login.example.edu/token' },
    'SMTP_OAUTH_TOKEN_URL must begin with https://.',
  ],
  [
    { SMTP_URL: 'smtp://host', SMTP_OAUTH_CLIENT_ID: 'app' },
    'SMTP_OAUTH_TOKEN_URL, SMTP_OAUTH_CLIENT_ID and SMTP_OAUTH_CLIENT_SECRET must be set together.',
  ],
  [{ TLS_KEY_FILE: 'key.pem' }, 'TLS_CERT_FILE and TLS_KEY_FILE must be set together.'],
])('the setting %j is refused in one sentence', (settings, sentence) => {
  expect(() => readConfig(settings)).toThrow(new Error(sentence));
});

test('a settings file is read as systemd reads it, and a line that is none is named by its number', () => {
  const file = join(scratchFolder(), 'haazir.env');
  const lines = [
    '\uFEFF# A comment',
    'A=x?a=1&b=$HOME',
    '',
    'B = Office <o@example.edu> ',
    'C=Block #4',
    `D='say "hi" \\'`,
    'export E="a \\"b\\" \\n"',
    'F=',
  ];
  fs.writeFileSync(file, lines.join('\r\n'));
  expect(readSettingsFile(file)).toEqual({
    A: 'x?a=1&b=$HOME',
    B: 'Office <o@example.edu>',
    C: 'Block #4',
    D: 'say "hi" \\',
    E: 'a "b" \\n',
    F: '',
  });
  fs.writeFileSync(file, 'A=1\nB="secret');
  expect(() => readSettingsFile(file)).toThrow(/^Line 2 of [^"]*$/);
});

test("logs and metrics name a GraphQL call, and a caller's own names make no label", async () => {
  const haazir = await start({ settings: { METRICS_PORT: '0' } });
  for (const query of [
    'query Mine { serverTime ...F } fragment F on Query { alias: mailAvailable }',
    'query Other { mailAvailable }',
    '{ invented }',
  ])
    await haazir.nobody.graphql(query);
  const metrics = await (await fetch(`http://127.0.0.1:${haazir.app.metrics.address().port}/metrics`)).text();
  expect(metrics.match(/(?<=haazir_http_request_duration_seconds_count).*/g)).toEqual([
    '{method="POST",route="/graphql",operation="mailAvailable",status="200"} 2',
    '{method="POST",route="/graphql",status="400"} 1',
  ]);
  expect(haazir.logs.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ path: '/graphql', operation: 'mailAvailable', operationName: 'Mine' }),
  );
});

test('every setting is in the docs, and the docs name no other', () => {
  const documented = [...fs.readFileSync('docs/settings.md', 'utf8').matchAll(/^\| `([A-Z_]+)`/gm)].map(
    ([, name]) => name,
  );
  expect(documented.sort()).toEqual(Object.keys(SETTINGS.shape).sort());
});

test('a taken port, a locked folder and an unusable database each stop the start with their cause', async () => {
  const running = await start({ database: await emptyDatabase('embedded') });
  await expect(start({ database: running.place, settings: { PORT: String(running.port) } })).rejects.toThrow(
    `Port ${running.port} is already in use`,
  );
  await expect(start({ database: running.place })).rejects.toThrow('Another Haazir is already using');
  expect((await running.nobody.get('/readyz')).status).toBe(200);

  await running.stop();
  const closed = { DATABASE_URL: `postgres://user:secret@127.0.0.1:${running.port}/haazir` };
  await expect(start({ database: closed })).rejects.toThrow(
    /^Cannot use the database at 127.0.0.1:\d+\/haazir, named by DATABASE_URL: connect ECONNREFUSED [\d.:]+\.$/,
  );
  fs.writeFileSync(join(running.place.DATA_DIR, 'file'), '');
  await expect(
    start({ database: { DATA_DIR: join(running.place.DATA_DIR, 'file', 'data') } }),
  ).rejects.toThrow('Cannot write to DATA_DIR');
});

test('a first start makes the embedded database, which syncs a mark to disk before answering', async () => {
  const haazir = await start({ database: { DATA_DIR: join(scratchFolder(), 'new') } });
  const { student, session } = await haazir.lecture();
  const fsync = jest.spyOn(fs, 'fsyncSync');
  await student.get('/student/classes');
  const before = fsync.mock.calls.length;
  await typeCode(student, session);
  expect(fsync.mock.calls.length).toBeGreaterThan(before);
  fsync.mockRestore();
});

test('a database from a newer release is refused, untouched', async () => {
  const haazir = await start();
  await haazir.sql(`insert into schema_migration (name) values ('9999-future')`);
  await haazir.register('student');
  const before = await everyRow(haazir);
  await haazir.stop();
  await expect(start({ database: haazir.place })).rejects.toThrow(
    'comes from a newer Haazir (it has 9999-future)',
  );

  const newer = await asLaterRelease('select 1 / 0', () => start({ database: haazir.place }), '9999-future');
  expect(await everyRow(newer)).toEqual(before);
});

test('stopping finishes a request that has begun', async () => {
  const haazir = await start();
  const arrived = once(haazir.app.http.server, 'request');
  const slow = request(`${haazir.url}/auth/register`, { method: 'POST' });
  slow.write('{"name": "Asha Rao", "email": "asha@example.edu", ');
  await arrived;
  const stopped = haazir.stop();
  slow.end(`"password": "${PASSWORD}", "role": "student"}`);
  const [response] = await once(slow, 'response');
  expect([response.statusCode, JSON.parse(await text(response)).user.name]).toEqual([201, 'Asha Rao']);
  await stopped;
});

test('the demo has a college with two months of attendance, and a session running at every start', async () => {
  const first = await start({ prepare: prepareDemo });
  await first.stop();
  first.clock.advance(DAY);
  const haazir = await start({ database: first.place, clock: first.clock, prepare: prepareDemo });

  const admin = await haazir.logIn('admin@example.edu', 'sample-college');
  const { stats } = (await admin.get('/admin/dashboard')).body;
  expect(stats).toMatchObject({ totalProfessors: 4, totalStudents: 201, totalClasses: 7 });
  expect((await admin.ask('{ terms { nodes { name closedAt } } }')).nodes).toEqual([
    { name: 'Semester 3', closedAt: null },
    { name: 'Semester 2', closedAt: expect.any(String) },
  ]);
  const [{ formerStudents }] = (
    await admin.ask(
      '{ classes(filter: { search: "EC210 A" }) { nodes { formerStudents { nodes { movedTo } } } } }',
    )
  ).nodes;
  expect(formerStudents.nodes).toEqual([
    { movedTo: null },
    { movedTo: 'Digital Electronics (CSE, Section B)' },
  ]);
  expect(stats.totalSessions).toBeGreaterThan(100);
  const student = await haazir.logIn('student@example.edu', 'sample-college');
  const { nodes } = await student.ask(
    '{ myEnrollments { nodes { class { openSessions { running myMark } } } } }',
  );
  expect(nodes.flatMap((node) => node.class.openSessions)).toEqual([{ running: true, myMark: null }]);
});
