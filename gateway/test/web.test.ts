import { writeFileSync } from 'node:fs';
import { shared } from './kit/gateway';

const haazir = shared({
  settings: {
    CORS_ORIGINS: 'https://portal.example.edu',
    CONTACT_EMAIL: 'office@example.edu',
    COLLEGE_FOUNDING: 'closed',
    METRICS_PORT: '0',
  },
});
const get = (path, headers = {}) => haazir.nobody.rest('GET', path, undefined, headers);
const page = (path) => get(path, { accept: 'text/html,*/*' });

test.each(['/admin/subjects', '/admin/classes', '/admin/users', '/student/classes/7/attendance'])(
  '%s is a page to a browser and JSON to a client',
  async (path) => {
    const answers = [
      await page(path),
      await get(path),
      await get(path, { accept: '*/*' }),
      await get(path, { accept: 'text/html', authorization: 'Bearer stale' }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([200, 401, 401, 401]);
    expect(answers[0].text).toContain('The shell');
    for (const { headers } of answers) {
      expect(headers.get('vary')).toMatch(/Accept, Authorization/);
      expect(headers.get('cache-control')).toBe('no-store');
    }
  },
);

test('a browser gets the shell at any other path, and a client or a missing file gets 404', async () => {
  for (const path of ['/', '/professor/classes/7', '/nowhere'])
    expect((await page(path)).text).toContain('The shell');
  expect((await page('/c')).text).toContain('The check-in');
  for (const answer of [await get('/nowhere'), await page('/assets/gone.js'), await page('/prof/nothing')]) {
    expect(answer).toMatchObject({ status: 404, body: { code: 'NOT_FOUND' } });
    expect(answer.headers.get('cache-control')).toBe('no-store');
  }
  expect((await get('/assets/..%2Findex.html')).text).not.toContain('The shell');
});

test('assets are precompressed and immutable, and manifests are never cached', async () => {
  const asset = await get('/assets/main.0123456789.js', { 'accept-encoding': 'gzip' });
  expect([asset.text, asset.headers.get('content-encoding'), asset.headers.get('cache-control')]).toEqual([
    'packed',
    'gzip',
    'public, max-age=31536000, immutable',
  ]);
  for (const path of ['/remotes/mf-student/mf-manifest.json', '/config.json']) {
    const { status, headers } = await get(path);
    expect([status, headers.get('cache-control')]).toEqual([200, 'no-store']);
  }
});

test('repointing a remote changes the configuration and the policy at once, and a mistake changes neither', async () => {
  const policy = async () => (await page('/')).headers.get('content-security-policy');
  expect(await policy()).toMatch(/script-src 'self';/);
  const moved = 'https://cdn.example.edu/student/mf-manifest.json';
  for (const contents of [
    { remotes: { 'mf-student': moved } },
    { remotes: { 'mf-student': 'https://x;script-src */a.json' } },
  ]) {
    writeFileSync(haazir.config.frontendsFile, JSON.stringify(contents));
    expect((await get('/config.json')).body.remotes).toMatchObject({
      'mf-student': moved,
      'mf-admin': '/remotes/mf-admin/mf-manifest.json',
    });
    expect(await policy()).toContain("script-src 'self' https://cdn.example.edu;");
  }
});

test('the configuration has the contacts, and no account outside the demo', async () => {
  const { body } = await get('/config.json');
  expect([body.contact.email, body.demoAccounts]).toEqual(['office@example.edu', undefined]);
  expect(await haazir.sql('select from user_account')).toEqual([]);
});

test('only the configured origins may call from a browser', async () => {
  const allowed = async (origin) =>
    (await get('/auth/colleges', { origin })).headers.get('access-control-allow-origin');
  for (const origin of ['https://portal.example.edu', 'https://attend.example.edu'])
    expect(await allowed(origin)).toBe(origin);
  expect(await allowed('https://elsewhere.example')).toBeNull();
});

test('with founding closed, naming a new college leaves nothing behind', async () => {
  await expect(haazir.newAdmin()).rejects.toThrow('new colleges cannot register');
  expect((await get('/auth/colleges')).body.colleges).toEqual([]);
});

test('metrics are on a port of their own, and not on the public one', async () => {
  await get('/readyz');
  const metrics = await (await fetch(`http://127.0.0.1:${haazir.app.metrics.address().port}/metrics`)).text();
  expect(metrics).toMatch(
    /haazir_http_request_duration_seconds_count\{method="GET",route="\/readyz",status="200"\} 1/,
  );
  expect((await get('/metrics')).status).toBe(404);
});

test('a forwarded address is ignored unless the proxy is trusted', async () => {
  const { headers } = await get('/auth/colleges', { 'x-forwarded-for': '192.0.2.9' });
  await get('/healthz');
  expect(
    haazir.logs.map((line) => JSON.parse(line)).find(({ reqId }) => reqId === headers.get('x-request-id')).ip,
  ).toBe('127.0.0.1');
});
