import { apiOf } from './kit/api';
import { audit } from './kit/audit';
import {
  test as base,
  button,
  errorsOf,
  expect,
  fill,
  heading,
  link,
  logIn,
  PHONE,
  typeCode,
} from './kit/fixtures';

const MINUTE = 60_000;

// The server is at 9:05 on Monday 20 May 2030, in a term from the 13th to the 31st. The browsers' clocks are years behind.
const test = base.extend({
  college: async ({ own }, use) => {
    const TEST_CLOCK_OFFSET = String(Date.parse('2030-05-20T09:05:00+05:30') - Date.now());
    const server = await own.gateway({ TEST_CLOCK_OFFSET });
    const api = apiOf(server);
    const college = await api.college();
    const { admin, taught } = college;
    await api.act(
      admin,
      `termUpdate(id: "${taught.termId}", input: { name: "Even", firstDay: "2030-05-13", lastDay: "2030-05-31" })`,
    );
    const slot = ({ id }, day, starts = '09:00', ends = '10:00') =>
      api.act(
        admin,
        `slotCreate(classId: "${id}", input: { day: "${day}", starts: "${starts}", ends: "${ends}", room: "LH-1", from: "2030-05-13" })`,
      );
    await use({ ...college, server, api, slot });
  },
});

const row = (page, text) => page.getByRole('listitem').filter({ hasText: text });
const day = (page, name) => page.locator('section').filter({ has: page.getByRole('heading', { name }) });

test('the office imports its grid, and edits the week by keyboard', async ({ open, college }) => {
  const { server, api, admin, professor } = college;
  await api.newClass(professor, { subjectName: 'Discrete Mathematics', subjectCode: 'MA204' });
  const page = await open(`${server.url}/admin/timetable`, admin);
  const errors = errorsOf(page);
  await link(page, 'Import Your Sheet').click();
  const grid = 'Day,9-10,10-11,11-12,12-1,1-2\nMon,CS201,Maths,,LUNCH,\nTue,Maths,,CS201,LUNCH,Library';
  const choose = () =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name: 'grid.csv', mimeType: 'text/csv', buffer: Buffer.from(grid) });
  await choose();
  await expect(button(page, 'Import 2 Rows')).toBeVisible();
  await page.getByLabel('Maths', { exact: true }).selectOption('MA204 Discrete Mathematics · Sample Person');
  await expect(button(page, 'Import 4 Rows')).toBeVisible();
  await audit(page);
  await page.reload();
  await choose();
  await button(page, 'Import 4 Rows').click();
  await link(page, 'See the Week').click();

  const cell = (name) => page.getByRole('button', { name });
  await expect(page).toHaveTitle('Timetable');
  const stale = await open(page.url(), admin);
  await stale.getByRole('button', { name: /^Add a slot: Tuesday, 10:00/ }).click();
  await cell(/^Monday, 9:00.*CS201/).focus();
  await page.keyboard.press('ArrowRight');
  await expect(cell(/^Monday, 10:00.*MA204/)).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.getByLabel('Class', { exact: true }).selectOption('CS201 Data Structures');
  await page.getByLabel('Periods').selectOption('1');
  await fill(page, { Room: 'LH-2' });
  await page.keyboard.press('Enter');
  await expect(cell(/^Tuesday, 10:00.*CS201.*LH-2/)).toBeFocused();

  await stale.getByLabel('Class', { exact: true }).selectOption('MA204 Discrete Mathematics');
  await fill(stale, { Room: 'LH-3' });
  await button(stale, 'Save Slot').click();
  await expect(stale.getByText(/^Saved, from .* It clashes: Sample Person/)).toBeVisible();

  await link(page, 'Not Taken').click();
  await expect(heading(page, 'Not taken (4)')).toBeVisible();
  await link(page, 'Calendar').click();
  await cell(/^Tuesday, 14 May/).click();
  await page.getByLabel('Lectures', { exact: true }).selectOption('');
  await button(page, 'Save Day').click();
  await expect(cell(/Tuesday, 14 May, no lectures/)).toBeVisible();
  await page.goBack();
  await expect(heading(page, 'Not taken (2)')).toBeVisible();
  expect(errors).toEqual([]);
});

test("a professor's day: two classes behind one code, a topic, paper, a cancellation and cover", async ({
  open,
  college,
}) => {
  const { server, api, professor, taught, students, member, slot } = college;
  const other = await api.newClass(professor, { subjectName: 'Algorithms', subjectCode: 'CS202' });
  const [guest, colleague] = [
    await member('student'),
    await member('professor', { name: 'Sample Colleague' }),
  ];
  await api.call('POST', '/student/classes/join', guest, other);
  await slot(taught, 'Monday');
  await slot(other, 'Monday');
  await slot(taught, 'Monday', '11:00', '12:00');

  const page = await open(`${server.url}/professor`, professor);
  const errors = errorsOf(page);
  const second = await open(page.url(), professor);
  await expect(row(second, 'Data Structures and Algorithms')).toBeVisible();
  await button(page, 'Take attendance').first().click();
  await expect(page).toHaveURL(/projector/);
  await button(second, 'Show the QR').click();
  await expect(second).toHaveURL(page.url());

  const { sessions } = await api.call('GET', `/prof/classes/${taught.id}/sessions`, professor);
  await api.call('POST', '/attendance/mark-code', students[0], { passCode: sessions[0].passCode });
  const phone = await open(`${server.url}/student`, guest, PHONE);
  await link(phone, 'Mark Now').click();
  await typeCode(phone, sessions[0].passCode);
  await expect(phone.getByText('Algorithms').first()).toBeVisible();
  await expect(page.getByText(/^2\s*of 3/)).toBeVisible();
  await button(page, 'End Session').click();
  await fill(page, { 'Topic Taught': 'Heaps' });
  await button(page, 'Save Topic').click();
  await expect(page.getByText('Topic saved.')).toBeVisible();

  await page.goto(`${server.url}/professor`);
  await expect(row(page, 'Heaps')).toHaveCount(2);
  const waiting = day(page, /^Not taken earlier/);
  await row(waiting, 'Algorithms')
    .getByRole('button', { name: /^Change/ })
    .click();
  await button(page, 'Cancel Lecture').click();
  await fill(page, { Reason: 'Convocation' });
  await page.keyboard.press('Enter');
  await expect(heading(page, 'Not taken earlier (2)')).toBeVisible();
  await link(waiting, 'Record from Paper').click();
  await page.reload();
  await page.getByRole('button', { name: /^Record \d Present/ }).click();
  await expect(page).not.toHaveURL(/record/);
  await page.goto(`${server.url}/professor`);
  await expect(heading(page, 'Not taken earlier (1)')).toBeVisible();

  const covering = await open(`${server.url}/professor`, colleague);
  await row(day(page, /^Today/), '11:00')
    .getByRole('button', { name: /^Change/ })
    .click();
  await button(page, 'Ask for Cover').click();
  await page.getByLabel('Colleague').selectOption('Sample Colleague');
  await button(page, 'Ask to Cover').click();
  await expect(row(covering, 'You cover for Sample Person')).toBeVisible();
  await server.advance(115 * MINUTE);
  await covering.reload();
  await button(covering, 'Take attendance').first().click();
  await expect(covering.getByText(/^0\s*of 2/)).toBeVisible();
  expect(errors).toEqual([]);
});

test("a student's week and forecast, on a slow phone that a second student then uses", async ({
  open,
  college,
}) => {
  const { server, api, professor, taught, students, member, slot } = college;
  for (const name of ['Monday', 'Wednesday', 'Friday']) await slot(taught, name);
  for (const [date, present] of [
    [13, `"${students[0].user.id}"`],
    [15, ''],
  ])
    await api.act(
      professor,
      `sessionRecord(classId: "${taught.id}", input: { startTime: "2030-05-${date}T09:00:00+05:30", endTime: "2030-05-${date}T10:00:00+05:30", presentStudentIds: [${present}] })`,
    );
  const prepare = (page) =>
    page.route('**/graphql', (route) => setTimeout(() => route.continue().catch(() => undefined), 400));
  const page = await open(`${server.url}/student`, students[0], { ...PHONE, prepare });
  const errors = errorsOf(page);
  await expect(page.getByText('6 lectures are left. You need 5 of them').first()).toBeVisible();

  await link(page, 'Week').click();
  await page.getByLabel(/^What if I miss it.*22 May/).click();
  await page.getByLabel(/^What if I miss it.*24 May/).click();
  const outlook = page.getByRole('group', { name: 'What missing those days would do' });
  await expect(outlook).toContainText('You would miss 2 lectures. 75% would be out of reach.');
  await page.reload();
  await expect(outlook).toContainText('At best you would end the term on 63%.');
  await audit(page);

  const { data } = await api.call('POST', '/graphql', professor, {
    query: '{ lectures(from: "2030-05-24") { nodes { id } } }',
  });
  await api.act(professor, `lectureCancel(id: "${data.lectures.nodes[0].id}", reason: "Sports day")`);
  await expect(row(page, 'Sports day')).toContainText('Cancelled');
  await expect(outlook).toContainText('You would miss 1 lecture.');

  await button(page, 'Previous week').click();
  await expect(day(page, /13 May/)).toContainText('Present');
  await expect(day(page, /15 May/)).toContainText('Absent');
  await expect(day(page, /17 May/)).toContainText('Not taken, so not counted');
  await page.goBack();
  await expect(page.getByText('5 lectures are left. You need all').first()).toBeVisible();

  await link(page, 'Week').click();
  await link(page, 'Add to Your Calendar').click();
  const address = await page.getByText(/calendar\.ics/).textContent();
  expect(await (await fetch(address)).text()).toContain('SUMMARY:Cancelled: Data Structures');
  await button(page, 'Reset Address').click();
  await button(page, 'Reset').click();
  await expect(page.getByText(/calendar\.ics/)).not.toHaveText(address);
  expect((await fetch(address)).status).toBe(404);

  await button(page, 'Logout').click();
  await logIn(page, await member('student'));
  await expect(page).toHaveTitle('Student Dashboard');
  await page.goto(`${server.url}/student/timetable`);
  await expect(page.getByText('No lectures this week')).toBeVisible();
  expect(errors).toEqual([]);
});
