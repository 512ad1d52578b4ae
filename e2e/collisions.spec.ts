import { audit } from './kit/audit';
import { button, expect, fill, heading, link, PHONE, test } from './kit/fixtures';

const [MINUTE, DAY] = [60_000, 86_400_000];
const iso = (moment) => JSON.stringify(new Date(moment));
const field = (moment) => new Date(moment + 330 * MINUTE).toISOString().slice(0, 16);
const markOf = (page, name, choice) =>
  page.getByRole('group', { name: `Mark ${name}` }).getByRole('button', { name: choice });
const grantLeave = (api, admin, roll, from, until) =>
  api.act(
    admin,
    `leaveGrant(input: { rollNumbers: ["${roll}"], kind: medical, startTime: ${iso(from)}, endTime: ${iso(until)}, details: "Fever" })`,
  );

test('when requests hang, the projector says that its codes are stale, dims them, and recovers', async ({
  open,
  api,
  server,
}) => {
  const { professor, session } = await api.lecture({ rotating: true });
  const page = await open(`${server.url}/professor/sessions/${session.id}/projector`, professor, {
    prepare: (fresh) => fresh.clock.install(),
  });
  await expect(page.getByAltText('Attendance QR code')).toBeVisible();
  let hanging = true;
  await page.route('**/graphql', (route) => hanging || route.continue());
  await page.clock.runFor(15_000);
  await expect(page.getByText('Connection lost.')).toBeVisible();
  await button(page, 'End Session').click();
  await page.clock.runFor(31_000);
  await expect(page.getByText('These codes are out of date')).toBeVisible();
  await expect(page.getByAltText('Attendance QR code')).toHaveCSS('opacity', '0.15');
  await expect(page.getByText('The server did not answer in time')).toBeVisible();
  await server.advance(46_000);
  hanging = false;
  await expect(page.getByText('Connection lost.')).toBeHidden({ timeout: 15_000 });
});

test("tomorrow's session is shown as scheduled, and Edit Session keeps an extension made meanwhile", async ({
  open,
  api,
  server,
}) => {
  const { professor, taught, session } = await api.lecture({ after: DAY });
  const page = await open(`${server.url}/professor/classes/${taught.id}`, professor);
  await expect(heading(page, 'Next Scheduled Session')).toBeVisible();
  await button(page, 'Manage Sessions').click();
  await expect(page.getByText('Scheduled', { exact: true })).toBeVisible();
  await page.getByRole('button', { name: /^Edit the session/ }).click();
  const { session: extended } = await api.act(
    professor,
    `sessionExtend(id: "${session.id}", minutes: 5)`,
    'session { endTime }',
  );
  await fill(page, { Description: 'Trees' });
  await button(page, 'Update Session').click();
  await expect(page.getByText(/· Trees/)).toBeVisible();
  expect(
    (await api.call('GET', `/prof/classes/${taught.id}/all-sessions`, professor)).sessions,
  ).toMatchObject([extended]);
});

test('the roster takes a second tap while the first is saving, and keeps the excused and those on leave', async ({
  open,
  api,
  server,
}) => {
  const { admin, professor, taught, students } = await api.college(['Asha Rao', 'Bala Nair', 'Chitra Sen']);
  await grantLeave(api, admin, 'R2', server.now() - DAY, server.now() + DAY);
  const session = await api.newSession(professor, taught);
  const page = await open(`${server.url}/professor/sessions/${session.id}`, professor, PHONE);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/graphql', async (route) => {
    if (route.request().postData().includes('marksSet')) await held;
    await route.continue();
  });
  for (const choice of ['Absent', 'Excused']) await markOf(page, 'Asha Rao', choice).click();
  release();
  await expect(page.getByRole('group', { name: 'Mark Asha Rao' })).toHaveAttribute('aria-busy', 'false');
  await expect(markOf(page, 'Asha Rao', 'Excused')).toHaveAttribute('aria-pressed', 'true');

  await page.getByLabel('Select all').check();
  await markOf(page, 'the selected students', 'Present').click();
  await expect(page.getByText('Mark 1 student present?')).toBeVisible();
  await audit(page);
  await page.getByLabel('Bala Nair (Medical leave)').check();
  await button(page, 'Mark Present').click();
  await expect(button(page, 'In 2')).toBeVisible();
  expect(await api.attended(students[0], taught)).toBe(0);
});

test('a paper record keeps its ticks across the roll sheet, leaves leave alone, and can be re-dated', async ({
  open,
  api,
  server,
}) => {
  const { admin, professor, taught, students } = await api.college([
    'Asha Rao',
    'Bala Nair',
    'Chitra Sen',
    'Dev Das',
  ]);
  await grantLeave(api, admin, 'R4', server.now() - 3 * DAY, server.now() + DAY);
  const page = await open(`${server.url}/professor/classes/${taught.id}/record`, professor);
  await button(page, 'Paste a List').click();
  await fill(page, { 'Who was absent': 'R2, Bala Nair' });
  await button(page, 'Tick Them').click();
  const yesterday = field(server.now() - DAY);
  await fill(page, { 'Start Time': yesterday });
  await link(page, 'Blank Roll Sheet').click();
  await link(page, 'Back to the record').click();
  await page.reload();
  await expect(page.getByLabel('Start Time')).toHaveValue(yesterday);
  await expect(page.getByText('On approved leave then.')).toBeVisible();
  await button(page, 'Record 2 Present').click();
  await expect(button(page, 'In 2')).toBeVisible();

  await link(page, 'Back to class').click();
  await button(page, 'Manage Sessions').click();
  await page.getByRole('button', { name: /^Change Date/ }).click();
  await fill(page, { 'Start Time': field(server.now() - 5 * DAY) });
  await button(page, 'Move Session').click();
  await expect(page.getByRole('row', { name: /Dev Das.*0\/1/ })).toBeVisible();
  expect(await api.attended(students[0], taught)).toBe(1);
});

test('after Fill from Paper, neither Back nor its address opens a new form', async ({
  open,
  api,
  server,
}) => {
  const { professor, taught, session } = await api.lecture();
  await api.call('POST', `/prof/sessions/${session.id}/end`, professor, {});
  const page = await open(`${server.url}/professor/classes/${taught.id}`, professor);
  await link(page, 'Fill from Paper').click();
  await expect(button(page, 'Record 1 Present')).toBeVisible();
  const filling = page.url();
  await button(page, 'Record 1 Present').click();
  await expect(heading(page, 'Roster')).toBeVisible();
  await page.goBack();
  await expect(heading(page, 'Approved Students (1)')).toBeVisible();
  await page.goto(filling);
  await expect(page.getByText('This session is no longer empty')).toBeVisible();
});

test("two admins' rules both stay, and leave is shortened in one step", async ({ open, api, server }) => {
  const { admin } = await api.college(['Asha Rao']);
  const page = await open(`${server.url}/admin/attendance/rules`, admin);
  await fill(page, { 'Required Percentage': '80' });
  await api.act(admin, 'collegePolicyUpdate(input: { condonablePercentage: 50 })');
  await button(page, 'Save Rules').click();
  await expect(page.getByLabel('Condonable From', { exact: true })).toHaveValue('50');
  await api.act(admin, 'collegePolicyUpdate(input: { requiredPercentage: 85 })');
  await fill(page, { 'Condonable From': '55' });
  await button(page, 'Save Rules').click();
  await expect(page.getByLabel('Required Percentage')).toHaveValue('85');

  await grantLeave(
    api,
    admin,
    'R1',
    Date.parse('2026-03-02T00:00+05:30'),
    Date.parse('2026-03-07T00:00+05:30'),
  );
  await page.goto(`${server.url}/admin/attendance/leave?show=all`);
  await button(page, 'Shorten the leave of Asha Rao').click();
  await fill(page, { Until: '2026-03-05T00:00' });
  await button(page, 'Shorten Leave').click();
  await expect(page.getByText('Medical leave · 2 Mar 2026 – 4 Mar 2026')).toBeVisible();
});

test('filters changed in one instant all hold, follow the address, and the page survives a reload', async ({
  open,
  api,
  server,
}) => {
  const { admin } = await api.college([]);
  for (let n = 0; n < 51; n++)
    await api.call('POST', '/admin/subjects', admin, { name: 'Physics', code: `PH${n}` });
  const page = await open(`${server.url}/admin/audit`, admin);
  await button(page, 'Next').click();
  await page.reload();
  await expect(page.getByText(/^51–/)).toBeVisible();
  await page.evaluate(() => {
    const [from, to] = document.querySelectorAll('input[type=date]');
    for (const [control, value] of [
      [from, '2020-01-01'],
      [to, '2999-01-01'],
      [document.querySelector('select'), 'subject.created'],
    ]) {
      Object.getOwnPropertyDescriptor(Object.getPrototypeOf(control), 'value').set.call(control, value);
      control.dispatchEvent(new Event('change', { bubbles: true }));
    }
  });
  await expect(page).toHaveURL(/audit\?from=2020-01-01&to=2999-01-01&action=subject.created$/);
  await expect(page.getByText('1–50 of 51')).toBeVisible();

  await page.goto(`${server.url}/admin/attendance?from=2020-01-01`);
  await expect(page.getByLabel('From')).toHaveValue('2020-01-01');
  await link(page, 'Attendance').click();
  await expect(page.getByLabel('From')).toHaveValue('');
});

test('a bulk action with no filter says that it is everyone, with the number', async ({
  open,
  api,
  server,
}) => {
  const { admin } = await api.college();
  const page = await open(`${server.url}/admin/users`, admin);
  await page.getByLabel('Select this page').check();
  await button(page, 'Deactivate').click();
  await expect(
    page.getByText('this is everyone in your college: all 3 professors and students'),
  ).toBeVisible();
});

test('a page whose reload fails reads again by itself', async ({ open, api, server }) => {
  const { professor, taught } = await api.lecture();
  const page = await open(`${server.url}/professor/classes/${taught.id}`, professor);
  await expect(heading(page, 'Approved Students (1)')).toBeVisible();
  await page.route('**/graphql', (route) => route.fulfill({ status: 502 }));
  await api.enrol(taught);
  await expect(page.getByText('Failed to load class details. Please try again.')).toBeVisible();
  await page.unroute('**/graphql');
  await expect(heading(page, 'Approved Students (2)')).toBeVisible();
});
