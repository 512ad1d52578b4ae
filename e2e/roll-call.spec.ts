import { chromium } from '@playwright/test';
import { randomUUID } from 'node:crypto';
import { apiOf, PASSWORD } from './kit/api';
import { audit } from './kit/audit';
import { LAUNCH } from './kit/browser';
import { button, errorsOf, expect, heading, link, logIn, PHONE, test } from './kit/fixtures';
import { relayTo } from './kit/relay';

test.use({ serviceWorkers: 'allow' });

const cell = (page, number) => page.getByRole('button', { name: new RegExp(`^2029CS0*${number} `) });
const unsent = (page) => page.getByRole('complementary', { name: 'Not sent yet' });
const keptFiles = (page) =>
  page.evaluate(async () => {
    const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(lists)).flat().map(({ url }) => new URL(url).pathname);
  });
const isKept = (page) => expect.poll(() => keptFiles(page)).toContain('/kept-version');
const shelved = (page) =>
  page.evaluate(async () => {
    // Opening it before the app has would make it with no store, and the app could then keep nothing.
    if (!(await indexedDB.databases()).some(({ name }) => name === 'haazir')) return [];
    return new Promise((done) => {
      indexedDB.open('haazir').onsuccess = ({ target: { result } }) =>
        (result.transaction('kept').objectStore('kept').getAll().onsuccess = ({ target }) =>
          done(target.result));
    });
  });
const hasLists = (page) => expect.poll(async () => JSON.stringify(await shelved(page))).toContain('2029CS');

async function save(page) {
  await button(page, 'Save Roll').click();
  await button(page, 'Confirm and Save').click();
}

/** A college's class of so many students, numbered from 2029CS001, of whom the first can log in. */
async function classOf(server, size) {
  const api = apiOf(server);
  const { admin, professor, taught, member } = await api.college([]);
  const student = await member('student', { name: 'Asha Rao', rollNumber: '2029CS001', section: 'A' });
  const rows = Array.from({ length: size - 1 }, (_, index) => {
    const number = `2029CS${String(index + 2).padStart(3, '0')}`;
    return `${number},Sample Student ${index + 2},${randomUUID()}@example.edu,A`;
  });
  await fetch(`${server.url}/admin/users/import`, {
    method: 'POST',
    headers: { authorization: `Bearer ${admin.token}` },
    body: ['Roll No,Name,Email,Section', ...rows].join('\n'),
  });
  await api.act(admin, `classAddStudents(id: "${taught.id}", input: {section: "A"})`);
  const get = (path) => api.call('GET', `/prof/classes/${taught.id}/${path}`, professor);
  return {
    api,
    admin,
    professor,
    taught,
    student,
    sessions: async () => (await get('all-sessions')).sessions,
    absentees: async () =>
      (await get('attendance')).summary.flatMap(({ student: { rollNumber }, statistics }) =>
        statistics.attendedSessions < statistics.totalSessions ? Number(rollNumber.slice(-3)) : [],
      ),
  };
}

test('sixty are called on a phone by taps, digits and names, read back, and saved once from two tabs', async ({
  open,
  server,
}) => {
  const { api, admin, professor, sessions, absentees } = await classOf(server, 60);
  const [from, until] = [-1, 1].map((hours) => new Date(server.now() + hours * 3_600_000).toISOString());
  await api.act(
    admin,
    `leaveGrant(input: {rollNumbers: ["2029CS005"], kind: duty, startTime: "${from}", endTime: "${until}", details: "Hockey"})`,
  );
  const page = await open(`${server.url}/professor`, professor, PHONE);
  const errors = errorsOf(page);
  await link(page, 'Call the Roll').click();
  await expect(cell(page, 5)).toHaveAccessibleName(/on leave$/);
  const { y: bar } = await page.getByText('59 present, 0 absent, 1 on leave').boundingBox();
  const boxes = await page
    .getByRole('group', { name: 'Students' })
    .getByRole('button')
    .evaluateAll((cells) => cells.map((each) => each.getBoundingClientRect().toJSON()));
  const inView = boxes.filter(
    ({ bottom, width, height }) => bottom < bar - 20 && width >= 44 && height >= 44,
  );
  expect(inView.length).toBeGreaterThanOrEqual(30);

  for (const number of [3, 4, 4]) await cell(page, number).click();
  await button(page, 'Late').click();
  await cell(page, 7).click();
  await link(page, 'Type Digits').click();
  await page.getByLabel("Absentees' last digits").fill('9 61');
  await page.keyboard.press('Enter');
  await expect(page.getByText('No roll number ends in 61.')).toBeVisible();
  await page.getByLabel("Absentees' last digits").fill('9 42');
  await page.keyboard.press('Enter');
  await audit(page);
  await link(page, 'One by One').click();
  await expect(page.getByText('1 of 60')).toBeVisible();
  await expect(page.getByText('Asha Rao', { exact: true })).toBeVisible();
  for (const key of ['p', 'a']) await page.keyboard.press(key);
  // The browser stores a tap a moment later, and another tab shows when it has.
  const second = await page.context().newPage();
  await second.goto(page.url().split('?')[0]);
  await expect(second.getByText(/ present, 4 absent/)).toBeVisible();
  await page.reload();
  await expect(page.getByText('3 of 60')).toBeVisible();
  await audit(page);

  await cell(second, 2).focus();
  for (const key of ['ArrowLeft', 'e']) await second.keyboard.press(key);
  await expect(page.getByText('53 present, 4 absent, 1 late, 1 excused, 1 on leave')).toBeVisible();
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('dialog')).toContainText('Absent (4)2029CS002 Sample Student 22029CS003');
  await audit(page);
  await page.keyboard.press('Enter');
  for (const tab of [page, second]) await expect(tab.getByText('The roll is recorded.')).toBeVisible();
  await audit(page);
  expect(await sessions()).toHaveLength(1);
  expect(await absentees()).toEqual([2, 3, 9, 42]);

  await button(page, 'Change It').click();
  await link(page, 'Grid').click();
  for (const number of [9, 10]) await cell(page, number).click();
  await save(page);
  await expect.poll(absentees).toEqual([2, 3, 10, 42]);
  expect(await sessions()).toHaveLength(1);

  await link(page, 'Done').click();
  await link(page, 'Call the Roll').click();
  await expect(page.getByText('59 present, 0 absent')).toBeVisible();
  await button(page, 'Same as Last Period').click();
  await expect(page.getByText('54 present, 5 absent, 1 on leave')).toBeVisible();
  expect(errors).toEqual([]);
});

test('with the server stopped and the clock wrong, a roll outlasts a reload and a closed browser, and is then sent by itself', async ({
  own,
}) => {
  const server = await own.gateway();
  const { api, professor, taught, student, sessions, absentees } = await classOf(server, 4);
  const running = await api.newSession(professor, taught);
  await api.call('POST', '/attendance/mark-code', student, running);
  const profile = own.folder();
  async function launch(path) {
    const context = await chromium.launchPersistentContext(profile, { ...LAUNCH, ...PHONE });
    own.atEnd(() => context.close());
    await context.addInitScript(() => {
      const now = Date.now;
      Date.now = () => now() + 5 * 3_600_000;
    });
    const page = await context.newPage();
    await page.goto(server.url + path);
    return page;
  }
  let page = await launch('/login');
  await logIn(page, professor);
  await Promise.all([isKept(page), hasLists(page)]);
  expect((await keptFiles(page)).filter((path) => !path.includes('/assets/')).sort()).toEqual(
    '/ /c /config.json /favicon.svg /kept-version /remotes/mf-professor/mf-manifest.json'.split(' '),
  );
  expect(JSON.stringify(await shelved(page))).not.toContain('@');

  await server.stop();
  await page.reload();
  await expect(heading(page, 'No connection, but you can call the roll')).toBeVisible();
  await audit(page);
  await link(page, 'Call the Roll').click();
  for (const number of [1, 3]) await cell(page, number).click();
  await page.context().close();

  page = await launch('/dashboard');
  await link(page, 'Continue').click();
  await expect(cell(page, 3)).toHaveAttribute('aria-pressed', 'true');
  await save(page);
  await expect(unsent(page)).toContainText('1 roll waiting to be sent: The roll for Data Structures');
  await audit(page);
  await page.context().close();

  page = await launch('/account');
  await expect(unsent(page)).toBeVisible();
  await server.again();
  await expect(unsent(page)).toBeHidden();
  expect((await sessions()).map(({ id }) => id)).toEqual([running.id]);
  expect(await absentees()).toEqual([3]);

  await page.goto(`${server.url}/professor`);
  await link(page, 'Review').click();
  await expect(page.getByText(/The roll says absent, but they checked in at/)).toBeVisible();
  await audit(page);
  await button(page, 'Mark Absent: Asha Rao').click();
  await expect.poll(absentees).toEqual([1, 3]);
});

test('on a network that hangs, a roll is saved, survives a logout for its own professor, and waits for an admin if its day is locked', async ({
  open,
  own,
}) => {
  const server = await own.gateway();
  const { api, admin, professor, student, absentees } = await classOf(server, 3);
  const relay = await relayTo(own, server.url);
  const { origin } = new URL(relay.url);
  const onPhone = await api.call('POST', '/auth/login', undefined, { ...professor.user, password: PASSWORD });
  const page = await open(`${origin}/professor`, onPhone, PHONE);
  await Promise.all([isKept(page), hasLists(page)]);

  relay.down = true;
  relay.silence();
  await page.reload();
  await link(page, 'Call the Roll').click();
  await cell(page, 2).click();
  await save(page);
  await button(page, 'Logout').click();
  await expect(page.getByRole('alertdialog')).toContainText('You have 1 roll not sent yet.');
  await button(page, 'Logout Anyway').click();
  await expect(unsent(page)).toContainText(
    '1 roll on this device will be sent when the person who made it logs in.',
  );
  await expect.poll(async () => JSON.stringify(await shelved(page))).not.toContain('Sample Student');

  await server.advance(2 * 86_400_000);
  const yesterday = new Date(server.now() - 86_400_000 + 19_800_000).toISOString().slice(0, 10);
  await api.act(admin, `attendanceLock(through: "${yesterday}")`);
  relay.restore();
  await logIn(page, student);
  await expect(heading(page, 'My Classes')).toBeVisible();
  await expect(unsent(page)).toBeHidden();
  await button(page, 'Logout').click();
  await logIn(page, professor);
  await expect(page.getByText('1 roll is waiting for approval.')).toBeVisible();

  const office = await open(`${server.url}/admin/attendance/corrections`, admin);
  await expect(office.getByText('Absent: 2029CS002 Sample Student 2. Everyone else present.')).toBeVisible();
  await button(office, 'Approve Sample Person').click();
  await office.getByLabel('Reason').fill('No signal in the lab');
  await button(office, 'Approve').click();
  await expect.poll(absentees).toEqual([2]);
});

test('with no signal a student reads their last figures, and their scan reaches the professor as a request', async ({
  open,
  own,
}) => {
  const server = await own.gateway();
  const api = apiOf(server);
  const { professor, taught, student, session } = await api.lecture();
  const page = await open(`${server.url}/student`, student, PHONE);
  await expect(page.getByText('0/1 sessions')).toBeVisible();
  await isKept(page);

  await server.stop();
  await page.goto(session.qrLink);
  await expect(page.getByText('Your scan is kept on this phone.')).toBeVisible();
  await page.goto(`${server.url}/student`);
  await expect(page.getByRole('heading', { name: /^Your figures on / })).toBeVisible();
  await expect(page.getByText('CS201 · 0/1 sessions')).toBeVisible();
  await expect(unsent(page)).toContainText('1 scan waiting to be sent');
  await audit(page);

  await server.again();
  await expect(page.getByText('Your scan has been sent.')).toBeVisible({ timeout: 30_000 });
  expect(await api.attended(student, taught)).toBe(0);
  const inbox = await open(`${server.url}/professor/requests`, professor);
  await expect(inbox.getByText(/Their phone says that it scanned the QR on/)).toBeVisible();
});

test('the operator can switch the worker off, and over plain HTTP a roll is called online without one', async ({
  open,
  own,
}) => {
  const server = await own.gateway();
  const { professor, absentees } = await classOf(server, 3);
  const page = await open(`${server.url}/professor`, professor, PHONE);
  await isKept(page);
  await server.stop();
  await own.serve([], { ...server.settings, PORT: new URL(server.url).port, SERVICE_WORKER: 'off' });
  await page.reload();
  await expect.poll(() => keptFiles(page)).toEqual([]);
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length))
    .toBe(0);

  const plain = await open(`${server.url.replace(/\/\/[^:]+/, '//haazir.test')}/professor`, professor, PHONE);
  await link(plain, 'Call the Roll').click();
  await cell(plain, 3).click();
  await save(plain);
  await expect(plain.getByText('The roll is recorded.')).toBeVisible();
  expect(await absentees()).toEqual([3]);
});
