import { createClient } from 'graphql-ws';
import { spawn } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { query } from '../harness/database';
import { freePort } from '../harness/programs';
import { emptyDatabase, migratedDatabase } from '../harness/test-databases';
import { apiOf } from './kit/api';
import { expect, heading, link, test } from './kit/fixtures';

test.use({ serviceWorkers: 'allow' });

function startCaddy(own, ports, addresses) {
  const env = {
    PATH: process.env.PATH,
    HOME: own.folder(),
    GATEWAYS_AT: ports.map((port) => `127.0.0.1:${port}`).join(' '),
    BIND: '127.0.0.1',
    ...addresses,
  };
  own.stopper(spawn('caddy', ['run', '--config', 'deploy/Caddyfile'], { env, stdio: 'ignore' }));
}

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

  startCaddy(own, ports, {
    PUBLIC_URL,
    SHELL_AT,
    PROFESSOR_AT,
    STUDENT_AT,
    ADMIN_AT,
    HTTP_PORT: String(await freePort()),
  });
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

test('restarting two gateways in turn refuses no mark, and their 2,000 sockets come back a few at a time', async ({
  own,
}) => {
  const database = await migratedDatabase(own, 'PostgreSQL');
  const ports = [await freePort(), await freePort()];
  const PUBLIC_URL = `http://localhost:${await freePort()}`;
  const serve = (port) => own.serve([], { ...database, PORT: String(port) });
  const gateways = await Promise.all(ports.map(serve));
  startCaddy(own, ports, { PUBLIC_URL, HTTP_PORT: String(await freePort()) });
  await expect.poll(() => fetch(`${PUBLIC_URL}/readyz`).then(({ status }) => status, String)).toBe(200);
  const api = apiOf({ url: PUBLIC_URL, now: Date.now });
  const { professor, taught } = await api.lecture();
  const hall = await Promise.all(Array.from({ length: 80 }, () => api.enrol(taught)));

  // These come back at once, with none of the pause that a page adds.
  const sockets = { open: 0, arrivals: [] };
  for (let n = 0; n < 2000; n++) {
    await new Promise((connected) => {
      let isOpen = false;
      const client = createClient({
        url: `${PUBLIC_URL.replace('http', 'ws')}/graphql`,
        webSocketImpl: WebSocket,
        connectionParams: { authorization: `Bearer ${hall[n % hall.length].token}` },
        lazy: false,
        onNonLazyError: () => undefined,
        retryAttempts: Infinity,
        shouldRetry: () => true,
        retryWait: (tries) => setTimeout(tries === 0 ? 0 : 200),
        on: {
          connected() {
            isOpen = true;
            sockets.open++;
            sockets.arrivals.push(performance.now());
            connected(undefined);
          },
          closed() {
            sockets.open -= Number(isOpen);
            isOpen = false;
          },
        },
      });
      own.atEnd(() => void client.dispose().catch(() => undefined));
    });
  }
  sockets.arrivals = [];

  let restarting = true;
  let stopping = false;
  let acknowledged = 0;
  const marking = (async () => {
    while (restarting) {
      const { qrLink } = await api.newSession(professor, taught);
      for (let start = 0; start < hall.length; start += 4) {
        await Promise.all(
          hall
            .slice(start, start + 4)
            .map((student) => api.call('POST', '/attendance/mark', student, { qrToken: qrLink })),
        );
        acknowledged += 4;
        // While a gateway stops, some marks are always on their way.
        if (!stopping) await setTimeout(100);
      }
    }
  })();
  async function restartInTurn() {
    for (const [index, port] of ports.entries()) {
      stopping = true;
      await setTimeout(200);
      expect(await gateways[index].stop()).toBe(0);
      stopping = false;
      await serve(port);
      // The proxy sends a gateway nothing until its next health check.
      await setTimeout(6000);
    }
    restarting = false;
  }
  await Promise.all([marking, restartInTurn()]);

  await expect.poll(() => sockets.open).toBe(2000);
  expect(await query(database.DATABASE_URL, 'select count(*)::int from mark')).toEqual([
    { count: acknowledged },
  ]);
  const { arrivals } = sockets;
  expect(arrivals.length).toBeGreaterThanOrEqual(2000);
  expect(arrivals.filter((moment, index) => arrivals[index + 700] - moment < 1000)).toEqual([]);
});
