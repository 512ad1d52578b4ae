import { apiOf } from './kit/api';
import { audit } from './kit/audit';
import { button, errorsOf, expect, fill, heading, link, logIn, test } from './kit/fixtures';

test.use({ serviceWorkers: 'allow' });

test('other tabs follow a login and a logout, and the token is revoked', async ({ open, api, server }) => {
  const student = await api.register('student');
  const page = await open(`${server.url}/student/join-class`);
  const otherTab = await page.context().newPage();
  await otherTab.goto(`${server.url}/login`);
  await logIn(page, student);
  await expect(heading(page, 'Join Class')).toBeVisible();
  await expect(heading(otherTab, 'My Classes')).toBeVisible();
  const token = await page.evaluate(() => localStorage.token);

  await button(page, 'Logout').click();
  for (const tab of [page, otherTab]) await expect(tab).toHaveURL(`${server.url}/login`);
  expect(await page.evaluate(() => [localStorage.token, localStorage.user])).toEqual([undefined, undefined]);
  await expect.poll(() => api.call('GET', '/student/classes', { token }).catch(String)).toContain('401');
});

test('a token revoked elsewhere sends an open page to the login', async ({ open, api, server }) => {
  const student = await api.register('student');
  const page = await open(`${server.url}/student`, student);
  await expect(page.getByText('No classes yet')).toBeVisible();
  await api.call('POST', '/auth/logout', student);
  await expect(page).toHaveURL(`${server.url}/login`);
});

test("a scheduled session appears on a student's dashboard at its start, and goes at its end", async ({
  open,
  api,
  server,
}) => {
  const { student } = await api.lecture({ after: 60_000, lasting: 60_000 });
  const page = await open(`${server.url}/student`, student, { prepare: (tab) => tab.clock.install() });
  await expect(page.getByText('No sessions yet')).toBeVisible();
  for (const running of [true, false]) {
    await server.advance(61_000);
    await page.clock.fastForward(61_000);
    await expect(link(page, 'Mark Now')).toBeVisible({ visible: running });
  }
});

test('sessions at 00:15 and 23:45 India time show as that day in New York, and match From = To', async ({
  open,
  own,
}) => {
  const server = await own.gateway({
    TZ: 'UTC',
    TEST_CLOCK_OFFSET: String(Date.parse('2040-05-20T00:00:00+05:30') - Date.now()),
  });
  const api = apiOf(server);
  const professor = await api.register('professor');
  const taught = await api.newClass(professor);
  await api.enrol(taught);
  const page = await open(`${server.url}/professor/classes/${taught.id}`, professor);
  for (const [start, end] of [
    ['20T00:15', '20T00:25'],
    ['20T23:45', '20T23:55'],
    ['21T00:05', '21T00:15'],
  ]) {
    await page.goto(`${server.url}/professor/classes/${taught.id}/session`);
    await fill(page, { 'Start Time': `2040-05-${start}`, 'End Time': `2040-05-${end}` });
    await button(page, 'Start Session').click();
    await expect(heading(page, 'Session Active')).toBeVisible();
  }
  await server.advance(48 * 3_600_000);
  await link(page, 'Back to class').click();
  await button(page, 'Manage Sessions').click();
  await expect(page.getByRole('listitem')).toHaveText([
    /^21 May 2040, 12:05\sam/,
    /^20 May 2040, 11:45\spm/,
    /^20 May 2040, 12:15\sam/,
  ]);
  await link(page, 'Export Data').click();
  await fill(page, { From: '2040-05-20', To: '2040-05-20' });
  await button(page, 'Apply Filter').click();
  await expect(page.getByRole('row', { name: /Sample Person.* 0 2 / })).toBeVisible();
});

test('an admin confirms a second admin, renames the college, and sets up a class', async ({
  open,
  api,
  server,
}) => {
  const founder = await api.register('college_admin', { collegeName: 'First Name College' });
  const second = await api.register('college_admin', {
    name: 'Second Admin',
    collegeName: 'first name college',
  });
  const waiting = await open(`${server.url}/admin/users`, second);
  await expect(heading(waiting, 'Waiting for approval')).toBeVisible();

  const page = await open(`${server.url}/admin/users`, founder);
  await button(page, 'Confirm Second Admin').click();
  await expect(page.getByText('Second Admin is confirmed.')).toBeVisible();
  await waiting.reload();
  await expect(heading(waiting, 'Manage Users')).toBeVisible();

  await button(page, 'Add User').click();
  await fill(page, {
    'Full Name': 'Meera Krishnan',
    'Email Address': 'meera.k@example.edu',
    Password: 'a first one',
  });
  await page.getByLabel('Role', { exact: true }).selectOption('Professor');
  await button(page.locator('dialog'), 'Add User').click();
  await expect(heading(page, 'All Users (1)')).toBeVisible();
  await link(page, 'Subjects').click();
  await button(page, 'Add Subject').click();
  await fill(page, { 'Subject Name': 'Physics', 'Subject Code': 'PH101' });
  await page.keyboard.press('Enter');
  await expect(heading(page, 'Subjects (1)')).toBeVisible();
  await link(page, 'Classes').click();
  await button(page, 'Add Class').click();
  await page.getByLabel('Subject', { exact: true }).selectOption('Physics (PH101)');
  await page.getByLabel('Professor', { exact: true }).selectOption('Meera Krishnan (meera.k@example.edu)');
  await button(page.locator('dialog'), 'Add Class').click();
  await button(page, 'View Students').click();
  await expect(page.getByText(/Students can join this class using the join code: \w{8}/)).toBeVisible();

  await link(page, 'College').click();
  await page.getByLabel('Require rotating codes').click();
  await expect(page.getByLabel('Require rotating codes')).toBeChecked();
  await button(page, 'Edit Details').click();
  await fill(page, { 'College Name': 'Second Name College', City: 'Pune' });
  await button(page, 'Save Changes').click();
  await expect(page.getByText('No state provided')).toBeVisible();
  await link(page, 'Overview').click();
  await expect(page.getByRole('definition')).toHaveText(['Second Name College', '1', '0', '1']);
});

test('a token made on the account page works in the explorer, which needs no other host', async ({
  open,
  api,
  server,
}) => {
  const page = await open(`${server.url}/account`, await api.register('professor', { name: 'Token Owner' }));
  const errors = errorsOf(page);
  const origins = new Set();
  page.on(
    'request',
    (request) => request.url().startsWith('http') && origins.add(new URL(request.url()).origin),
  );
  await button(page, 'New Token').click();
  await fill(page, { 'Token Name': 'Reports' });
  await button(page, 'Create Token').click();
  const token = await page.getByText(/^[\w-]{43}$/).textContent();
  await button(page, 'Done').click();

  await link(page, 'GraphQL explorer').click();
  for (const [editor, text] of [
    ['Query Editor', '{ viewer { name } }'],
    ['Headers', `{"authorization": "Bearer ${token}"}`],
  ]) {
    await page
      .getByRole('region', { name: editor })
      .locator('.CodeMirror')
      .last()
      .evaluate((box, value) => box.CodeMirror.setValue(value), text);
  }
  await page.getByRole('button', { name: /Execute query/ }).click();
  await expect(page.getByRole('region', { name: 'Result Window' })).toContainText('Token Owner');
  await button(page, 'New tab').click();
  await audit(page, { scrollsSideways: true });
  expect([errors, [...origins]]).toEqual([[], [server.url]]);
});
