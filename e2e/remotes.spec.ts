import { execFile } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from '../harness/programs';
import { apiOf } from './kit/api';
import { button, errorsOf, expect, heading, link, test as base } from './kit/fixtures';

async function buildStudentRemote(processes, from, to) {
  const folder = processes.folder();
  await promisify(execFile)(process.execPath, ['e2e/kit/rebuild.mjs', folder, from, to]);
  return folder;
}

const test = base.extend({
  secondBuild: [
    async ({ lasting }, use) =>
      use(await buildStudentRemote(lasting, 'Join Code', 'Join Code, second build')),
    { scope: 'worker' },
  ],
  site: [
    async ({ lasting }, use) => {
      const server = await lasting.gateway();
      const point = (origin) =>
        writeFileSync(
          join(server.settings.DATA_DIR, 'frontends.json'),
          JSON.stringify({ remotes: origin ? { 'mf-student': `${origin}/mf-manifest.json` } : {} }),
        );
      await use({ ...server, point, student: () => apiOf(server).register('student') });
    },
    { scope: 'worker' },
  ],
});
test.use({ serviceWorkers: 'allow' });
test.afterEach(({ site }) => site.point(undefined));

const serveRemote = (own, folder) => own.serve(['frontend', 'mf-student', '--dir', folder]);

test('a second build on another origin is seen once the configuration points at it, with no restart', async ({
  open,
  own,
  site,
  secondBuild,
}) => {
  const page = await open(`${site.url}/student/join-class`, await site.student());
  const errors = errorsOf(page);
  await expect(page.getByLabel('Join Code', { exact: true })).toBeVisible();
  site.point((await serveRemote(own, secondBuild)).url);
  await page.reload();
  await expect(page.getByLabel('Join Code, second build')).toBeVisible();
  await link(page, 'Mark Attendance').click();
  await expect(page.locator('video')).toBeVisible();
  expect(errors).toEqual([]);
});

test('a phone that has kept one build takes the next at its first load, and then keeps that one', async ({
  open,
  own,
  site,
  secondBuild,
}) => {
  const kept = () =>
    page.evaluate(async () => (await caches.match('/kept-version'))?.text() ?? 'nothing yet');
  const page = await open(`${site.url}/student/join-class`, await site.student());
  await expect.poll(kept).not.toBe('nothing yet');
  const first = await kept();
  const remote = await serveRemote(own, secondBuild);
  site.point(remote.url);
  await page.reload();
  await expect(page.getByLabel('Join Code, second build')).toBeVisible();
  await expect.poll(kept).not.toBe(first);
  await remote.stop();
  await page.reload();
  await expect(page.getByLabel('Join Code, second build')).toBeVisible();
});

test('a remote that is down shows a panel, and a retry brings it back', async ({ open, site }) => {
  site.point(`http://127.0.0.1:${await freePort()}`);
  const page = await open(`${site.url}/student`, await site.student());
  await expect(page.getByRole('alert')).toContainText('They could not be fetched');
  site.point(undefined);
  await button(page, 'Try Again').click();
  await expect(heading(page, 'My Classes')).toBeVisible();
});

test('a page that cannot be fetched while offline says so, and comes by itself once online', async ({
  open,
  site,
}) => {
  const page = await open(`${site.url}/student`, await site.student());
  await expect(page.getByText('No classes yet')).toBeVisible();
  await page.context().setOffline(true);
  await link(page, 'Join').click();
  await expect(page.getByRole('alert')).toContainText('Check your connection');
  await page.context().setOffline(false);
  await expect(heading(page, 'Join Class')).toBeVisible();
});

test('a remote that hangs is given up on, and Logout still works', async ({ open, site }) => {
  let asked;
  const prepare = async (page) => {
    await page.clock.install();
    await page.route('**/mf-manifest.json', () => undefined);
    asked = page.waitForRequest('**/mf-manifest.json');
  };
  const page = await open(`${site.url}/student`, await site.student(), { prepare });
  await asked;
  await page.clock.fastForward(15_000);
  await expect(page.getByRole('alert')).toContainText('taking too long');
  await button(page, 'Logout').click();
  await expect(heading(page, 'Login')).toBeVisible();
});

test('a remote that needs a newer shell is not run', async ({ open, own, site }) => {
  site.point((await serveRemote(own, await buildStudentRemote(own, 'CONTRACT = ', 'CONTRACT = 1 + '))).url);
  const page = await open(`${site.url}/student`, await site.student());
  await expect(page.getByRole('alert')).toContainText('They need a newer version of Haazir');
});

test('a tab left open across a deployment moves to the new build by itself', async ({
  open,
  own,
  site,
  secondBuild,
}) => {
  const folder = own.folder();
  cpSync('dist/mf-student', folder, { recursive: true });
  site.point((await serveRemote(own, folder)).url);
  const page = await open(`${site.url}/student`, await site.student());
  await expect(heading(page, 'My Classes')).toBeVisible();

  rmSync(join(folder, 'assets'), { recursive: true });
  cpSync(secondBuild, folder, { recursive: true });
  await link(page, 'Join').click();
  await expect(page.getByLabel('Join Code, second build')).toBeVisible();
});

test('a shell served alone works with a gateway on another origin', async ({ open, own }) => {
  const PORT = String(await freePort());
  const gateway = await own.gateway({
    PUBLIC_URL: `http://127.0.0.1:${PORT}`,
    PORT: String(await freePort()),
  });
  const GATEWAY_URL = `http://127.0.0.1:${gateway.settings.PORT}`;
  const FRONTENDS_FILE = join(own.folder(), 'frontends.json');
  writeFileSync(
    FRONTENDS_FILE,
    JSON.stringify({ remotes: { 'mf-student': `${GATEWAY_URL}/remotes/mf-student/mf-manifest.json` } }),
  );
  const shell = await own.serve(['frontend', 'shell'], { PORT, GATEWAY_URL, FRONTENDS_FILE });

  const { student, session, professor } = await apiOf({ ...gateway, url: GATEWAY_URL }).lecture();
  const page = await open(session.qrLink, student);
  await link(page, 'Go to My Classes').click();
  await expect(page.getByText('You are marked present')).toBeVisible();
  await apiOf({ url: GATEWAY_URL }).call('POST', `/prof/sessions/${session.id}/end`, professor);
  await expect(page.getByText('You are marked present')).toBeHidden();
  expect(page.url()).toBe(`${shell.url}/student`);
});
