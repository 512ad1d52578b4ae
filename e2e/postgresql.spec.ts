import { execFileSync, spawn } from 'node:child_process';
import { appendFileSync, chmodSync, chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { owner, query, startDatabaseServer } from '../harness/database';
import { freePort } from '../harness/programs';
import { emptyDatabase, migratedDatabase } from '../harness/test-databases';
import { apiOf } from './kit/api';
import { expect, test } from './kit/fixtures';
import { relayTo } from './kit/relay';

/** A call that is not answered within the 40 seconds that are promised fails. */
const scan = async (server, { token }, { qrLink }) =>
  (
    await fetch(`${server.url}/attendance/mark`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify({ qrToken: qrLink }),
      signal: AbortSignal.timeout(40_000),
    })
  ).status;

function sharedFolder(own) {
  const folder = own.folder();
  chmodSync(folder, 0o755);
  return folder;
}

test('when a failover leaves connections open and silent, every call is answered, and marks and live views resume', async ({
  own,
  open,
}) => {
  const database = await migratedDatabase(own, 'PostgreSQL');
  async function scene(which?) {
    const relay = await relayTo(own, database.DATABASE_URL);
    const server = await own.serve([], { ...database, DATABASE_URL: relay.url });
    const { professor, taught, student, session } = await apiOf(server).lecture();
    const projector = await open(`${server.url}/professor/classes/${taught.id}`, professor);
    await expect(projector.getByText('0 of 1 present')).toBeVisible();
    relay.silence(which);
    relay.down = !which;
    const statuses = await Promise.all(Array.from({ length: 15 }, () => scan(server, student, session)));
    relay.down = false;
    await expect.poll(() => scan(server, student, session)).toBeLessThan(300);
    await expect(projector.getByText('1 of 1 present')).toBeVisible({ timeout: 30_000 });
    expect(await server.stop()).toBe(0);
    return statuses;
  }
  const [all, pool, listener] = await Promise.all([
    scene(),
    scene(({ listens }) => !listens),
    scene(({ listens }) => listens),
  ]);
  expect(new Set(all)).toEqual(new Set([503]));
  expect(pool).toContain(503);
  expect(pool.filter((status) => status !== 503 && status >= 300)).toEqual([]);
  expect(new Set(listener)).toEqual(new Set([200, 201]));
});

test('a statement that waits past its deadline is answered as busy, while a backup and a migration wait as long as they must', async ({
  own,
}) => {
  const database = await migratedDatabase(own, 'PostgreSQL');
  const server = await own.serve([], database);
  const { student, session } = await apiOf(server).lecture();
  const held = query(
    database.DATABASE_URL,
    'select pg_advisory_lock(1212236122); lock table mark; select pg_sleep(27)',
  );
  await expect
    .poll(() =>
      query(
        database.DATABASE_URL,
        `select from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()`,
      ),
    )
    .toHaveLength(1);
  const [status, backup, migration] = await Promise.all([
    scan(server, student, session),
    own.run(['backup', join(own.folder(), 'college.haazir')], database),
    own.run(['migrate'], database),
    held,
  ]);
  expect([status, backup.code, migration.code]).toEqual([429, 0, 0]);
  expect(server.output.stdout).not.toContain('gone silent');
  expect(await scan(server, student, session)).toBe(201);
});

test('sslmode means what it does to psql, and doctor says when the certificate is not checked', async ({
  own,
}) => {
  const folder = sharedFolder(own);
  const database = await startDatabaseServer(folder, await freePort());
  own.atEnd(() => database.stop());
  const [certificate, other] = ['server', 'other'].map((name) => {
    const files = ['-out', join(folder, `${name}.crt`), '-keyout', join(folder, `${name}.key`)];
    execFileSync(
      'openssl',
      [
        ...'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=DNS:localhost'.split(
          ' ',
        ),
        ...files,
      ],
      { stdio: 'ignore' },
    );
    return join(folder, `${name}.crt`);
  });
  const { uid = -1, gid = -1 } = owner();
  chownSync(join(folder, 'server.key'), uid, gid);
  appendFileSync(
    join(folder, 'postgresql/postgresql.conf'),
    `ssl = on\nssl_cert_file = '${certificate}'\nssl_key_file = '${folder}/server.key'\n`,
  );
  writeFileSync(
    join(folder, 'postgresql/pg_hba.conf'),
    'hostssl all all 127.0.0.1/32 trust\nhost postgres all 127.0.0.1/32 trust\n',
  );
  await database.stop();
  await database.start();
  const PORT = String(await freePort());

  for (const [host, parameters, says] of [
    ['127.0.0.1', '', /warning +Encryption .*certificate is not checked/],
    ['127.0.0.1', 'sslmode=require', /warning +Encryption .*certificate is not checked/],
    ['127.0.0.1', 'sslmode=allow', /certificate is not checked/],
    ['127.0.0.1', 'sslmode=disable', /FAILED +Database .*no encryption/],
    ['127.0.0.1', `sslmode=require&sslrootcert=${other}`, /FAILED +Database .*sslrootcert names/],
    ['127.0.0.1', `sslmode=verify-ca&sslrootcert=${certificate}`, /its name is not checked/],
    ['127.0.0.1', `sslmode=verify-full&sslrootcert=${certificate}`, /FAILED +Database .*does not match/],
    ['localhost', `sslmode=verify-full&sslrootcert=${certificate}`, /ok +Encryption/],
    ['localhost', 'sslmode=verify-full', /FAILED +Database .*self.signed/],
  ]) {
    const DATABASE_URL = `postgres://postgres@${host}:${new URL(database.url).port}/template1?${parameters}`;
    const { stdout } = await own.run(['doctor'], { DATABASE_URL, PORT });
    expect(stdout, parameters).toMatch(says);
    const psql = new Promise((done) =>
      spawn('psql', [DATABASE_URL, '-c', 'select'], {
        env: { PATH: process.env.PATH, HOME: folder },
        stdio: 'ignore',
      }).on('exit', done),
    );
    expect(await psql, `psql with ${parameters}`).toBe(/FAILED +Database/.test(stdout) ? 2 : 0);
  }
});

test('PgBouncer is refused at the start in transaction mode, and serves in session mode', async ({ own }) => {
  const { DATABASE_URL } = await emptyDatabase(own, 'PostgreSQL');
  const { hostname, port, pathname, username } = new URL(DATABASE_URL);
  const [folder, listen] = [sharedFolder(own), await freePort()];
  const modes = ['transaction', 'statement', 'session'];
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    [
      '[databases]',
      ...modes.map(
        (mode) =>
          `${mode} = host=${hostname} port=${port} dbname=${pathname.slice(1)} user=${username} pool_mode=${mode}`,
      ),
      ...[
        '[pgbouncer]',
        'listen_addr = 127.0.0.1',
        `listen_port = ${listen}`,
        'unix_socket_dir =',
        'auth_type = any',
      ],
    ].join('\n'),
  );
  own.stopper(spawn('/usr/sbin/pgbouncer', [join(folder, 'pgbouncer.ini')], { ...owner(), stdio: 'ignore' }));
  const through = (mode) => ({ DATABASE_URL: `postgres://${username}@127.0.0.1:${listen}/${mode}` });
  await expect.poll(() => query(through('session').DATABASE_URL, 'select').catch(String)).toHaveLength(1);

  for (const mode of ['transaction', 'statement'])
    expect(await own.run([], through(mode))).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^DATABASE_URL names a transaction pooler[^\n]*direct address[^\n]*\n$/),
    });
  const server = await own.serve([], through('session'));
  const { student, session } = await apiOf(server).lecture();
  expect(await scan(server, student, session)).toBe(201);
});

test('commands read the settings file as it is, name their database, and back up none that is empty', async ({
  own,
}) => {
  const { DATABASE_URL } = await emptyDatabase(own, 'PostgreSQL');
  const [settings, file] = ['haazir.env', 'college.haazir'].map((name) => join(own.folder(), name));
  writeFileSync(
    settings,
    `# Haazir\r\nDATABASE_URL=${DATABASE_URL}?sslmode=disable&application_name=haazir\r\nMAIL_FROM=Office <office@example.edu>\r\n`,
  );
  const beside = await emptyDatabase(own, 'embedded');
  const run = (...args) => own.run(['--settings-file', settings, ...args], beside);
  const name = `PostgreSQL at ${new URL(DATABASE_URL).host}${new URL(DATABASE_URL).pathname}`;

  expect(await run('backup', file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`There is no Haazir data in ${name}`),
  });
  expect(await query(DATABASE_URL, `select from pg_tables where schemaname = 'public'`)).toEqual([]);
  for (const args of [
    ['migrate'],
    ['backup', file],
    ['restore', file],
    ['doctor'],
    ['create-admin', '--college', 'Sample College', '--name', 'Sample Admin', '--email', 'admin@example.edu'],
    ['reset-password', 'admin@example.edu'],
  ]) {
    const { stdout, stderr } = await run(...args);
    expect(stdout + stderr, args[0]).toMatch(new RegExp(`Us(ed|ing) ${name}`));
  }
});
