import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync } from 'node:fs';
import { get } from 'node:https';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../harness/programs';
import { emptyDatabase, migratedDatabase } from '../harness/test-databases';
import { apiOf } from './kit/api';
import { expect, test } from './kit/fixtures';

test('--help lists the commands, and --version gives the version', async ({ own }) => {
  const { stdout } = await own.run(['--help']);
  for (const word of [
    'demo',
    'migrate',
    'backup <file>',
    'restore <file>',
    'doctor',
    'create-admin',
    'reset-password',
    'set-college',
    '--port',
  ])
    expect(stdout).toContain(word);
  expect((await own.run(['--version'])).stdout.trim()).toBe(
    JSON.parse(readFileSync('package.json', 'utf8')).version,
  );
});

test('a mistake ends with one sentence, and starts nothing', async ({ own }) => {
  const server = await own.gateway({}, 'embedded');
  const DATA_DIR = join(own.folder(), 'unused');
  const mistakes = [
    [['--port', 'eighty'], /^PORT must be a whole number[^\n]*\n$/],
    [['--port', new URL(server.url).port], /^Port \d+ is already in use[^\n]*\n$/],
    [['--data-dir', server.settings.DATA_DIR], /^Another Haazir is already using[^\n]*\n$/],
    [['backup', 'file.haazir'], /^There is no database in[^\n]*\n$/],
    [['reset-password', 'admin@example.edu'], /^There is no database in[^\n]*\n$/],
    [['restore', 'package.json'], /^package.json is damaged, or is not a Haazir backup[^\n]*\n$/],
    [['bakup'], /unknown command 'bakup'/],
  ];
  for (const [args, sentence] of mistakes)
    expect(await own.run(args, { DATA_DIR })).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(sentence),
    });
  expect(existsSync(DATA_DIR)).toBe(false);
});

test('commands reach a running server, even through a data folder with a long path', async ({ own }) => {
  const DATA_DIR = join(own.folder(), 'a-long-name-'.repeat(12));
  renameSync((await migratedDatabase(own, 'embedded')).DATA_DIR, DATA_DIR);
  const settings = {
    DATA_DIR,
    COLLEGE_FOUNDING: 'closed',
    PORT: String(await freePort()),
  };
  const server = await own.serve([], settings);
  const logIn = (password) =>
    apiOf(server).call('POST', '/auth/login', undefined, { email: 'admin@example.edu', password });

  const made = await own.run(
    ['create-admin', '--college', 'Sample College', '--name', 'Rajesh Menon', '--email', 'admin@example.edu'],
    settings,
  );
  const admin = await logIn(/Password: (\S+)/.exec(made.stdout)[1]);
  expect(admin.user).toMatchObject({ role: 'college_admin', confirmed: true, collegeName: 'Sample College' });

  expect((await own.run(['reset-password', 'nobody@example.edu'], settings)).stderr).toBe(
    'No account has the address nobody@example.edu.\n',
  );
  await own.run(['reset-password', 'admin@example.edu', '--password-stdin'], settings, 'a new password\n');
  await expect(apiOf(server).call('GET', '/admin/users', admin)).rejects.toThrow('401');
  const again = await logIn('a new password');

  const { call } = apiOf(server);
  const stray = await call('POST', '/auth/register', undefined, {
    name: 'Asha Rao',
    email: 'asha@example.edu',
    password: 'a password',
    role: 'professor',
  });
  await call('POST', '/prof/classes', stray, {
    subjectName: 'Optics',
    subjectCode: 'PH2',
    collegeName: 'Anywhere',
  });
  const adopt = (college) => own.run(['set-college', 'asha@example.edu', '--college', college], settings);
  expect((await adopt('Elsewhere')).stderr).toBe('No college has the name Elsewhere.\n');
  expect((await adopt('sample college')).code).toBe(0);
  expect((await call('GET', '/admin/users', again)).users).toMatchObject([
    { name: 'Asha Rao', confirmed: false },
  ]);
  expect((await call('GET', '/admin/classes', again)).classes).toMatchObject([{ subjectCode: 'PH2' }]);
  expect((await adopt('Sample College')).stderr).toBe(
    'asha@example.edu already belongs to Sample College.\n',
  );

  await call('POST', '/graphql', again, { query: 'mutation { usersDeactivate(filter: {}) { count } }' });
  expect((await own.run(['reset-password', 'asha@example.edu'], settings)).stderr).toMatch(
    /^asha@example.edu is deactivated/,
  );

  expect((await own.run(['migrate'], settings)).stdout).toBe('The database is up to date.\n');
  expect(await own.run(['doctor'], settings)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /^warning +Public URL .*phones cannot open it.*\nok +Database .*\nok +Clock .*\n\w+ +Disk /,
    ),
  });

  const file = join(own.folder(), 'college.haazir');
  expect((await own.run(['backup', file], settings)).stderr).toContain('Backing up 100%');
  const target = await emptyDatabase(own, 'embedded');
  expect(await own.run(['restore', file], target)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Restoring 100%'),
  });
  expect((await apiOf(await own.serve([], target)).call('GET', '/auth/colleges')).colleges).toMatchObject([
    { name: 'Sample College' },
  ]);

  expect(await server.stop()).toBe(0);
  for (const line of server.output.stdout.trim().split('\n'))
    expect(JSON.parse(line)).toHaveProperty('level');
  expect(server.output.stderr).toBe('');
});

test('doctor fails when the database cannot be reached', async ({ own }) => {
  const port = await freePort();
  const { code, stdout } = await own.run(['doctor'], {
    PORT: String(port),
    DATABASE_URL: `postgres://haazir@127.0.0.1:${port}/haazir`,
  });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/FAILED +Database +Cannot use the database/)]);
});

test('after kill -9 the folder is free at once, and the marks are there', async ({ own }) => {
  const server = await own.gateway({}, 'embedded');
  const api = apiOf(server);
  const { student, session } = await api.lecture();
  await api.call('POST', '/attendance/mark-code', student, session);
  await server.stop('SIGKILL');
  await server.again();
  expect((await api.call('GET', '/student/classes', student)).classes[0].attendance.attendedSessions).toBe(1);
});

test("with HOST=0.0.0.0 the machine's own address is printed and is in the QR", async ({ own }) => {
  const server = await own.gateway({ HOST: '0.0.0.0' });
  const outward = Object.values(networkInterfaces())
    .flat()
    .filter(({ family, internal }) => family === 'IPv4' && !internal);
  const { hostname, port } = new URL(server.url);
  expect(outward.length > 0 ? outward.map(({ address }) => address) : ['127.0.0.1']).toContain(hostname);
  const { session } = await apiOf({ ...server, url: `http://127.0.0.1:${port}` }).lecture();
  expect(session.qrLink.startsWith(`${server.url}/c#`)).toBe(true);
});

test("it serves HTTPS with the college's own certificate", async ({ own }) => {
  const [TLS_CERT_FILE, TLS_KEY_FILE] = ['cert.pem', 'key.pem'].map((name) => join(own.folder(), name));
  const request =
    'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-out', TLS_CERT_FILE, '-keyout', TLS_KEY_FILE], {
    stdio: 'ignore',
  });
  const { url } = await own.gateway({ TLS_CERT_FILE, TLS_KEY_FILE });
  const response = await new Promise((done, fail) =>
    get(`${url}/readyz`, { ca: readFileSync(TLS_CERT_FILE) }, done).on('error', fail),
  );
  expect([response.statusCode, response.headers['strict-transport-security']]).toEqual([
    200,
    'max-age=31536000',
  ]);
});
