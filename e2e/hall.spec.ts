import jsQR from 'jsqr';
import { PNG } from 'pngjs';
import { apiOf } from './kit/api';
import { audit } from './kit/audit';
import { button, errorsOf, expect, fill, heading, link, logIn, test, typeCode } from './kit/fixtures';

const projectorOf = (server, session) => `${server.url}/professor/sessions/${session.id}/projector`;
const digitsOn = (page) => page.getByTestId('pass-code');

async function qrOn(page) {
  const { data, width, height } = PNG.sync.read(await page.screenshot());
  return jsQR(new Uint8ClampedArray(data), width, height)?.data;
}

test('one tap opens the projector view, which rotates, extends, ends and reopens', async ({
  open,
  api,
  server,
}) => {
  const professor = await api.register('professor');
  const student = await api.enrol(await api.newClass(professor), { name: 'Asha Rao' });
  const prepare = (page) =>
    page.addInitScript(
      () =>
        (navigator.wakeLock.request = async (kind) => ({
          release: () => delete window.awake,
          held: (window.awake = kind),
        })),
    );
  const page = await open(`${server.url}/professor`, professor, { prepare });
  const errors = errorsOf(page);
  await button(page, 'Take attendance').click();
  await expect(page.getByText('0 of 1 present')).toBeVisible();
  expect((await page.getByAltText('Attendance QR code').boundingBox()).height).toBe(768);
  expect(await page.evaluate(() => window.awake)).toBe('screen');
  await audit(page);

  await button(page, 'Full Screen').click();
  await button(page, 'Exit Full Screen').click();
  await button(page, 'Extend by 2 min').click();
  await expect(page.getByRole('timer')).toHaveText(/^11:\d\d$/);
  await button(page, 'Rotate: Off').click();
  await expect(button(page, 'Rotate: On')).toBeVisible();
  const first = await qrOn(page);
  await expect.poll(() => qrOn(page)).not.toBe(first);
  await api.call('POST', '/attendance/mark', student, { qrToken: await qrOn(page) });
  await expect(page.getByText('1 of 1 present')).toBeVisible();
  await expect(page.getByText('Asha Rao')).toHaveCount(0);

  await button(page, 'End Session').click();
  await expect(heading(page, 'Attendance for Data Structures has ended')).toBeVisible();
  await audit(page);
  await button(page, 'Reopen').click();
  await expect(digitsOn(page)).toBeVisible();
  const address = page.url();
  await button(page, 'End Session').click();
  await button(page, 'Close').click();
  await button(page, 'Take attendance').click();
  await button(page, 'Reopen That Instead').click();
  await expect(page).toHaveURL(address);
  expect((await api.call('GET', '/student/classes', student)).classes[0].attendance.totalSessions).toBe(1);
  await button(page, 'Close').click();
  await expect(heading(page, 'Current Session Running')).toBeVisible();
  expect(await page.evaluate(() => window.awake)).toBeUndefined();
  await button(page, 'Take attendance').click();
  await expect(page).toHaveURL(address);
  expect(errors).toEqual([]);
});

test('after five reloads, a second display and a restart, the displays agree and their codes work', async ({
  open,
  own,
}) => {
  const server = await own.gateway();
  const api = apiOf(server);
  const { professor, taught, student, session } = await api.lecture({ rotating: true });
  const page = await open(projectorOf(server, session), professor);
  for (let times = 0; times < 5; times++) await page.reload();
  const second = await open(projectorOf(server, session), professor);
  await expect(digitsOn(second)).toBeVisible();
  await server.stop();
  await (await server.again()).advance(120_000);

  await expect(async () => {
    const [current] = (await api.call('GET', `/prof/classes/${taught.id}/sessions`, professor)).sessions;
    for (const display of [page, second])
      expect(await digitsOn(display).textContent()).toBe(current.passCode);
  }).toPass({ timeout: 30_000 });
  await api.call('POST', '/attendance/mark-code', student, { passCode: await digitsOn(page).textContent() });
  await api.call('POST', '/attendance/mark', await api.enrol(taught), { qrToken: await qrOn(second) });
  for (const display of [page, second]) await expect(display.getByText('2 of 2 present')).toBeVisible();
});

test("with the projector's clock ten minutes off, in dark mode at 1024×768, the countdown is right and a screenshot's QR works", async ({
  open,
  api,
  server,
}) => {
  const { professor, student, session } = await api.lecture({ rotating: true, lasting: 300_000 });
  const prepare = (page) => page.clock.install({ time: server.now() + 600_000 });
  const page = await open(projectorOf(server, session), professor, {
    prepare,
    colorScheme: 'dark',
    viewport: { width: 1024, height: 768 },
  });
  await expect(page.getByRole('timer')).toHaveText(/^4:[345]\d$/);
  await server.advance(60_000);
  await page.clock.fastForward(60_000);
  await expect(page.getByRole('timer')).toHaveText(/^3:[345]\d$/);
  await expect(async () =>
    api.call('POST', '/attendance/mark', student, { qrToken: await qrOn(page) }),
  ).toPass({ timeout: 5000 });
});

test('when the connection drops for 20 seconds the view says so, and then catches up by itself', async ({
  open,
  api,
  server,
}) => {
  const { professor, student, session } = await api.lecture();
  const page = await open(projectorOf(server, session), professor, { prepare: (tab) => tab.clock.install() });
  await expect(page.getByText('0 of 1 present')).toBeVisible();
  await page.context().setOffline(true);
  await expect(page.getByText('Connection lost')).toBeVisible();
  await api.call('POST', '/attendance/mark-code', student, session);
  await page.clock.runFor(20_000);
  await expect(page.getByText('0 of 1 present')).toBeVisible();
  await page.context().setOffline(false);
  await expect(page.getByText('1 of 1 present')).toBeVisible();
  await expect(page.getByText('Connection lost')).toBeHidden();
});

test('the roster follows scans, flags one browser with two accounts, and corrects singly, in bulk and by spot check', async ({
  open,
  api,
  server,
}) => {
  const { professor, taught, student, session } = await api.lecture();
  const [friend] = await Promise.all(
    ['Bala Nair', 'Chitra Das', 'Dev Gill', 'Esha Jain'].map((name) => api.enrol(taught, { name })),
  );
  const page = await open(`${server.url}/professor/sessions/${session.id}`, professor);
  const errors = errorsOf(page);
  await expect(button(page, 'Missing 5')).toBeVisible();

  const phone = await open(session.qrLink, student);
  await link(phone, 'Go to My Classes').click();
  await button(phone, 'Logout').click();
  await logIn(phone, friend);
  await link(phone, 'Mark Now').click();
  await typeCode(phone, session.passCode);
  await expect(button(page, 'Flagged 2')).toBeVisible();

  await button(page.getByRole('group', { name: 'Mark Chitra Das' }), 'Late').click();
  await page.getByLabel('Select all').check();
  await button(page.getByRole('group', { name: 'Mark the selected students' }), 'Absent').click();
  await expect(page.getByRole('alertdialog')).toContainText('2 of them checked in by themselves');
  await button(page, 'Cancel').click();
  await page.getByLabel('5 selected').uncheck();
  await button(page, 'Missing 2').click();
  await page.getByLabel('Select all').check();
  await audit(page);
  await button(page.getByRole('group', { name: 'Mark the selected students' }), 'Excused').click();
  await expect(button(page.getByRole('group', { name: 'Mark Dev Gill' }), 'Excused')).toHaveAttribute(
    'aria-pressed',
    'true',
  );

  await button(page, 'Spot Check').click();
  await expect(page.locator('dialog li')).toHaveText([/Shared device/, /Shared device/, /Chitra Das/]);
  await audit(page);
  await button(page, 'Revoke Bala Nair').click();
  await button(page, 'Done').click();
  await expect(button(page, 'In 2')).toBeVisible();
  await expect(phone.getByText('You are marked absent')).toBeVisible();
  expect(errors).toEqual([]);
});

test('a session with no marks is filled from paper or discarded, a past lecture is recorded, and a blank sheet prints', async ({
  open,
  api,
  server,
}) => {
  const { professor, taught, student, session } = await api.lecture();
  await api.enrol(taught, { name: 'Bala Nair' });
  await api.call('POST', `/prof/sessions/${session.id}/end`, professor);
  const page = await open(`${server.url}/professor/classes/${taught.id}`, professor);
  const errors = errorsOf(page);
  await link(page, 'Fill from Paper').click();
  await page.getByLabel('Bala Nair').check();
  await button(page, 'Record 1 Present').click();
  await expect(button(page, 'In 1')).toBeVisible();

  await link(page, 'Back to class').click();
  await button(page, 'Take attendance').click();
  await button(page, 'End Session').click();
  await button(page, 'Discard').click();
  await button(page.getByRole('alertdialog'), 'Discard').click();

  await button(page, 'Manage Sessions').click();
  await link(page, 'Record from Paper').click();
  await button(page, 'Only these').click();
  await button(page, 'Paste a List').click();
  await fill(page, { 'Who was present': 'asha rao, Nobody Known' });
  await button(page, 'Tick Them').click();
  await expect(page.getByText('Not exactly one student of this class: Nobody Known')).toBeVisible();
  await fill(page, { 'Who was present': 'asha rao' });
  await button(page, 'Tick Them').click();
  await audit(page);
  await button(page, 'Record 1 Present').click();
  await expect(heading(page, 'Roster')).toBeVisible();
  expect((await api.call('GET', '/student/classes', student)).classes[0].attendance).toMatchObject({
    attendedSessions: 2,
    totalSessions: 2,
  });

  await page.goBack();
  const lastWeek = new Date(server.now() - 7 * 86_400_000).toISOString().slice(0, 10);
  await fill(page, { 'Start Time': `${lastWeek}T09:15` });
  await expect(page.getByLabel('End Time')).toHaveValue(`${lastWeek}T10:15`);
  await button(page, 'Record 2 Present').click();
  await expect(heading(page, 'Roster')).toBeVisible();
  await page.goBack();
  await fill(page, { 'Start Time': `${lastWeek}T10:00` });
  await expect(page.getByText(/already has a session then: .*9:15 am – 10:15 am/)).toBeVisible();
  await link(page, 'Blank Roll Sheet').click();
  await expect(page.getByRole('row')).toHaveText([/Signature/, /Asha Rao/, /Bala Nair/]);
  await audit(page);
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('button').or(page.getByRole('link'))).toHaveCount(0);
  expect(errors).toEqual([]);
});

test('a double click decides one row, and not the one that takes its place, where the keyboard then carries on', async ({
  open,
  api,
  server,
}) => {
  const professor = await api.register('professor');
  const taught = await api.newClass(professor, { autoApprove: false });
  for (const name of ['Asha Rao', 'Bala Iyer', 'Chitra Nair', 'Dev Shah']) await api.enrol(taught, { name });
  const page = await open(`${server.url}/professor/classes/${taught.id}`, professor);
  const approvals = page.getByRole('listitem').getByRole('button', { name: /^Approve / });

  await approvals.first().click();
  await expect(heading(page, 'Pending Enrollments (3)')).toBeVisible();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await approvals.nth(1).press('Enter');
  await expect(heading(page, 'Approved Students (2)')).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(approvals.nth(1)).toBeFocused();
  const { enrollments } = await api.call('GET', `/prof/classes/${taught.id}/enrollments`, professor);
  expect(enrollments.filter(({ status }) => status === 'pending')).toHaveLength(2);
});
