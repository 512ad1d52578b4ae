import { spawn } from 'node:child_process';
import { chmodSync, existsSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { query, startDatabaseServer } from '../harness/database';
import { freePort } from '../harness/programs';
import { DATABASE_KINDS, emptyDatabase, migratedDatabase } from '../harness/test-databases';
import { rounds, SEED } from '../gateway/test/kit/thoroughness';
import { apiOf } from './kit/api';
import { button, expect, test } from './kit/fixtures';
import { BIN } from './kit/processes';

const STORED = 'gateway/test/stored/1.0.0';

/** The status alone, or 0 when no answer came. */
const statusOf = (server, path, { token }, body?) =>
  fetch(server.url + path, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}` },
    body,
  }).then(
    ({ status }) => status,
    () => 0,
  );
const scan = (server, student, { qrLink }) =>
  statusOf(server, '/attendance/mark', student, JSON.stringify({ qrToken: qrLink }));

async function markedIn(server, professor, { id }) {
  const { data } = await apiOf(server).call('POST', '/graphql', professor, {
    query: `{ session(id: "${id}") { markCount roll(first: 500) { nodes { student { id } mark { status } } } } }`,
  });
  const ids = data.session.roll.nodes.filter(({ mark }) => mark).map(({ student }) => student.id);
  expect(data.session.markCount).toBe(ids.length);
  return ids;
}

const onFaultyDisk = async (own) => ({
  ...(await migratedDatabase(own, 'embedded')),
  TEST_DISK_FAULT: join(own.folder(), 'fault'),
});

for (const kind of DATABASE_KINDS) {
  test(`kill -9 in mid-burst, again and again, loses no acknowledged mark and doubles none (${kind})`, async ({
    own,
  }) => {
    let server = await own.gateway({}, kind);
    const { professor, taught } = await apiOf(server).lecture();
    const hall = await Promise.all(Array.from({ length: 60 }, () => apiOf(server).enrol(taught)));

    for (let round = 0; round < rounds(2, 40); round++) {
      const session = await apiOf(server).newSession(professor, taught);
      const [waiting, acknowledged] = [[...hall], []];
      let killed;
      await Promise.all(
        Array.from({ length: 10 }, async () => {
          for (let student; (student = waiting.pop());) {
            if ((await scan(server, student, session)) === 201) acknowledged.push(student.user.id);
            if (acknowledged.length > (SEED + 13 * round) % 30) killed ??= server.stop('SIGKILL');
          }
        }),
      );
      await killed;
      server = await server.again();

      expect(acknowledged.length).toBeLessThan(hall.length);
      expect(await markedIn(server, professor, session)).toEqual(expect.arrayContaining(acknowledged));
      await Promise.all(hall.map((student) => scan(server, student, session)));
      expect(await markedIn(server, professor, session)).toHaveLength(hall.length);
    }
  });

  test(`kill -9 during a migration or an import leaves none of it, and the next start works (${kind})`, async ({
    own,
  }) => {
    const place = await emptyDatabase(own, kind);
    expect((await own.run([], { ...place, TEST_DIE_AT: 'create table leave_request' })).signal).toBe(
      'SIGKILL',
    );
    expect((await own.run(['migrate'], place)).stdout).toMatch(/^Applied 0001-core, /);

    const doomed = await own.serve([], { ...place, TEST_DIE_AT: 'users.imported' });
    const admin = await apiOf(doomed).register('college_admin', { collegeName: 'Sample College' });
    const sheet = ['Name,Email', ...Array.from({ length: 2000 }, (_, n) => `Asha Rao,${n}@example.edu`)].join(
      '\n',
    );
    expect(await statusOf(doomed, '/admin/users/import', admin, sheet)).toBe(0);
    await doomed.stop('SIGKILL');

    const server = await own.serve([], place);
    const students = async () =>
      (await apiOf(server).call('GET', '/admin/dashboard', admin)).stats.totalStudents;
    expect([
      await students(),
      await statusOf(server, '/admin/users/import', admin, sheet),
      await students(),
    ]).toEqual([0, 200, 2000]);
  });

  test(`kill -9 during a restore leaves the database empty, and it can be restored again (${kind})`, async ({
    own,
  }) => {
    const place = await emptyDatabase(own, kind);
    const restore = (settings = {}) =>
      own.run(['restore', `${STORED}/backup.haazir`], { ...place, ...settings });
    expect((await restore({ TEST_DIE_AT: 'insert into "mark"' })).signal).toBe('SIGKILL');
    expect(await restore()).toMatchObject({ code: 0 });

    const { now, calls } = JSON.parse(readFileSync(`${STORED}/expected.json`, 'utf8'));
    const server = await own.serve([], { ...place, TEST_CLOCK_OFFSET: String(Date.parse(now) - Date.now()) });
    const report = calls.find(({ path }) => /^\/prof.*attendance$/.test(path));
    expect(await apiOf(server).call('GET', report.path, report)).toMatchObject(report.answer);
  });
}

test('kill -9 while the very first start is making its database leaves nothing in the way of the next', async ({
  own,
}) => {
  const DATA_DIR = own.folder();
  const stop = own.stopper(
    spawn(process.execPath, ['--liftoff-only', BIN], { env: { DATA_DIR, PORT: '0' }, stdio: 'ignore' }),
  );
  await expect
    .poll(() => existsSync(join(DATA_DIR, 'database.unfinished', 'base')), {
      intervals: [5],
      timeout: 60_000,
    })
    .toBe(true);
  await stop('SIGKILL');
  expect(existsSync(join(DATA_DIR, 'database'))).toBe(false);

  const server = await own.serve([], { DATA_DIR });
  const { student, session } = await apiOf(server).lecture();
  expect(await scan(server, student, session)).toBe(201);
});

for (const [code, words] of [
  ['ENOSPC', /No space left on device/i],
  ['EROFS', /Read-only file system/i],
]) {
  test(`when the disk answers ${code}, no mark is acknowledged, the cause is named, and earlier marks survive`, async ({
    own,
  }) => {
    const settings = await onFaultyDisk(own);
    const server = await own.serve([], settings);
    const { professor, taught, student, session } = await apiOf(server).lecture();
    const classmate = await apiOf(server).enrol(taught);
    await scan(server, student, session);

    writeFileSync(settings.TEST_DISK_FAULT, code);
    expect(await scan(server, classmate, session)).toBe(503);
    expect(await server.exited).toBe(1);
    expect(server.output.stdout + server.output.stderr).toMatch(words);
    expect(await own.run([], settings)).toMatchObject({ code: 1, stderr: expect.stringMatching(words) });

    rmSync(settings.TEST_DISK_FAULT);
    const mended = await server.again();
    expect(await markedIn(mended, professor, session)).toEqual([student.user.id]);
    expect(await scan(mended, classmate, session)).toBe(201);
  });
}

test('when fsync fails, the mark is answered 503, the log names the cause, and the next start recovers', async ({
  own,
}) => {
  const settings = await onFaultyDisk(own);
  const server = await own.serve([], settings);
  const { professor, taught, student, session } = await apiOf(server).lecture();
  const classmate = await apiOf(server).enrol(taught);
  await scan(server, student, session);
  writeFileSync(settings.TEST_DISK_FAULT, 'EIO');
  expect(await scan(server, classmate, session)).toBe(503);
  expect(await server.exited).toBe(1);
  expect(server.output.stdout).toMatch(/"level":"error".*could not sync a file to disk \(EIO/);
  expect(await own.run([], settings)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('could not sync'),
  });

  rmSync(settings.TEST_DISK_FAULT);
  const mended = await server.again();
  expect(await markedIn(mended, professor, session)).toContain(student.user.id);
  expect(await scan(mended, classmate, session)).toBeLessThan(300);
});

test("the embedded database's log stays bounded, even where a directory cannot be synced, and kill -9 then loses nothing", async ({
  own,
}) => {
  const settings = await onFaultyDisk(own);
  writeFileSync(settings.TEST_DISK_FAULT, 'EPERM');
  const server = await own.serve([], settings);
  const admin = await apiOf(server).register('college_admin', { collegeName: 'Sample College' });
  const segments = () =>
    readdirSync(join(settings.DATA_DIR, 'database/pg_wal')).filter((name) => /^[\dA-F]{24}$/.test(name));
  const [first] = segments();
  let imported = 0;
  // With no checkpoint, the first segment would stay for ever.
  while (segments().includes(first) && segments().length < 4) {
    const rows = Array.from(
      { length: 5000 },
      () => `${'Asha Rao '.repeat(12)},${'a'.repeat(50)}${imported++}@example.edu`,
    );
    expect(await statusOf(server, '/admin/users/import', admin, ['Name,Email', ...rows].join('\n'))).toBe(
      200,
    );
  }
  await expect.poll(segments).not.toContain(first);
  await server.stop('SIGKILL');
  expect((await apiOf(await server.again()).call('GET', '/admin/dashboard', admin)).stats.totalStudents).toBe(
    imported,
  );
});

test('a log that cannot be written stops no check-in, and no shutdown', async ({ own }) => {
  test.skip(!existsSync('/dev/full'), 'This needs Linux');
  const PORT = String(await freePort());
  const stop = own.stopper(
    spawn(process.execPath, [BIN], {
      env: { ...(await migratedDatabase(own)), PORT },
      stdio: ['ignore', openSync('/dev/full', 'w'), 'inherit'],
    }),
  );
  const server = { url: `http://127.0.0.1:${PORT}`, now: Date.now };
  await expect.poll(() => statusOf(server, '/readyz', {}), { timeout: 60_000 }).toBe(200);
  const { student, session } = await apiOf(server).lecture();
  expect(await scan(server, student, session)).toBe(201);
  expect(await stop()).toBe(0);
});

test('when PostgreSQL crashes, restarts or drops the listener, calls answer 503, nobody is signed out, and the projector recovers', async ({
  own,
  open,
}) => {
  test.skip(!process.env.TEST_DATABASE_URL, 'This needs PostgreSQL to be installed');
  const folder = own.folder();
  chmodSync(folder, 0o755);
  const database = await startDatabaseServer(folder, await freePort());
  own.atEnd(() => database.stop());
  const server = await own.serve([], { DATABASE_URL: database.url });
  const { professor, taught, student, session } = await apiOf(server).lecture();
  const hall = [student, await apiOf(server).enrol(taught), await apiOf(server).enrol(taught)];
  const projector = await open(`${server.url}/professor/classes/${taught.id}`, professor);

  for (const [marked, signal] of ['SIGQUIT', 'SIGINT'].entries()) {
    await expect(projector.getByText(`${marked} of 3 present`)).toBeVisible();
    await database.stop(signal);
    expect([
      await scan(server, hall[marked], session),
      await statusOf(server, '/student/classes', student),
      await statusOf(server, '/readyz', {}),
    ]).toEqual([503, 503, 503]);
    await database.start();
    expect(await scan(server, hall[marked], session)).toBe(201);
  }

  await expect(projector.getByText('2 of 3 present')).toBeVisible();
  expect(
    await query(
      database.url,
      `select pg_terminate_backend(pid, 5000) from pg_stat_activity where query ~ '^(listen|select pg_notify)'`,
    ),
  ).toHaveLength(1);
  expect(await scan(server, hall[2], session)).toBe(201);
  await expect(projector.getByText('3 of 3 present')).toBeVisible();
  await expect(button(projector, 'Logout')).toBeVisible();
});
