import { spawn } from 'node:child_process';
import { freePort } from '../bench/programs';
import { apiOf } from './kit/api';
import { emptyDatabase } from './kit/databases';
import { expect, heading, link, test } from './kit/fixtures';

test("docker-compose.yml's services, as plain processes behind its Caddyfile, survive losing a gateway", async ({
  own,
  open,
  playwright,
}) => {
  const PUBLIC_URL = `https://localhost:${await freePort()}`;
  const settings = {
    PUBLIC_URL,
    ...(await emptyDatabase(own, 'PostgreSQL')),
    TRUSTED_PROXIES: 'loopback',
    COLLEGE_FOUNDING: 'closed',
  };
  const ports = [await freePort(), await freePort()];
  const gateways = await Promise.all(ports.map((port) => own.serve([], { ...settings, PORT: String(port) })));
  const frontends = await Promise.all(
    ['shell', 'mf-professor', 'mf-student', 'mf-admin'].map((name) => own.serve(['frontend', name])),
  );
  const [SHELL_AT, PROFESSOR_AT, STUDENT_AT, ADMIN_AT] = frontends.map(({ url }) => new URL(url).host);

  const env = {
    PATH: process.env.PATH,
    HOME: own.folder(),
    PUBLIC_URL,
    SHELL_AT,
    PROFESSOR_AT,
    STUDENT_AT,
    ADMIN_AT,
    GATEWAYS_AT: ports.map((port) => `127.0.0.1:${port}`).join(' '),
    BIND: '127.0.0.1',
    HTTP_PORT: String(await freePort()),
  };
  own.stopper(spawn('caddy', ['run', '--config', 'deploy/Caddyfile'], { env, stdio: 'ignore' }));
  const outside = await playwright.request.newContext({ baseURL: PUBLIC_URL, ignoreHTTPSErrors: true });
  await expect.poll(() => outside.get('/readyz').then((response) => response.status(), String)).toBe(200);

  const api = apiOf({ ...gateways[1], url: `http://127.0.0.1:${ports[1]}` });
  const { professor, taught, student, session } = await api.lecture();
  const classmate = await api.enrol(taught);
  const secure = { ignoreHTTPSErrors: true };
  const projector = await open(`${PUBLIC_URL}/professor/classes/${taught.id}`, professor, secure);
  await expect(projector.getByText('0 of 2 present')).toBeVisible();
  const phone = await open(session.qrLink, student, secure);
  await expect(projector.getByText('1 of 2 present')).toBeVisible();
  await link(phone, 'Go to My Classes').click();
  await link(phone, 'View History').click();
  await phone.reload();
  await expect(heading(phone, 'Session History')).toBeVisible();
  const json = await outside.get(`/student/classes/${taught.id}/attendance`, {
    headers: { authorization: `Bearer ${student.token}` },
  });
  expect((await json.json()).statistics.percentage).toBe(100);

  await gateways[0].stop('SIGKILL');
  await expect(heading(await open(session.qrLink, classmate, secure), 'Attendance marked')).toBeVisible();
  await expect(projector.getByText('2 of 2 present')).toBeVisible();

  const servedBy = ({ output }, path) => output.stdout.includes(`"path":"${path}"`);
  expect([servedBy(frontends[0], '/c'), servedBy(frontends[2], '/mf-manifest.json')]).toEqual([true, true]);
  expect(gateways.filter((gateway) => servedBy(gateway, '/c') || servedBy(gateway, '/config.json'))).toEqual(
    [],
  );
});
