import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { migratedDatabase } from '../harness/test-databases';
import { audit } from './kit/audit';
import { test as base, button, errorsOf, expect, heading, link } from './kit/fixtures';

const test = base.extend({
  demo: [
    async ({ lasting }, use) => {
      const DATA_DIR = lasting.folder();
      renameSync((await migratedDatabase(lasting, 'embedded')).DATA_DIR, join(DATA_DIR, 'demo'));
      await use(await lasting.serve(['demo'], { DATA_DIR }));
    },
    { scope: 'worker' },
  ],
});
test.setTimeout(240_000);

/** Enters the demo with one click, as a visitor would. Each role but the student's opens on an origin of its own. */
async function enter(open, demo, role) {
  const door = await open(`${demo.url}/login`);
  if (role === 'Student')
    return button(door, 'Enter as Student')
      .click()
      .then(() => door);
  const [page] = await Promise.all([
    door.context().waitForEvent('page'),
    link(door, `Enter as ${role}`).click(),
  ]);
  await expect(button(page, 'Logout')).toBeVisible();
  expect(new URL(page.url()).origin).not.toBe(demo.url);
  return page;
}

async function check(page, title, text) {
  await expect(page).toHaveTitle(title);
  await expect(page.getByText(text).first()).toBeVisible();
  await audit(page);
}

async function checkDialog(page, opener) {
  await opener.first().click();
  await expect(page.locator('dialog')).toBeVisible();
  await audit(page);
  await page.keyboard.press('Escape');
  await expect(opener.first()).toBeFocused();
}

const named = (page, name) => page.getByRole('button', { name });

test('the public pages', async ({ open, demo }) => {
  const page = await open(demo.url);
  const errors = errorsOf(page);
  await check(page, /Haazir/, 'Start Free Trial');
  await page.goto(`${demo.url}/dashboard`);
  await button(page, 'Login').click();
  await check(page, 'Login', 'Email is required');
  await link(page, 'Register').click();
  await check(page, 'Register', 'Confirm Password');
  await page.goto(`${demo.url}/nowhere`);
  await check(page, 'Page not found', 'There is nothing at this address');
  expect(errors).toEqual([]);
});

test("the student's pages", async ({ open, demo }) => {
  const page = await enter(open, demo, 'Student');
  const errors = errorsOf(page);
  await check(page, 'Student Dashboard', 'is taking attendance');
  await link(page, 'View History').click();
  await expect(heading(page, 'Attendance History')).toBeFocused();
  await check(page, 'Attendance History', 'Session History');
  await checkDialog(page, named(page, /^I was there/));
  await link(page, 'Classes').click();
  await link(page, 'Archived').click();
  await link(page, 'See Overall in Semester 2').click();
  await check(page, 'Student Dashboard', 'how it is counted');
  await link(page, 'Requests').click();
  await check(page, 'Requests', 'Viral fever');
  await checkDialog(page, button(page, 'Ask for Leave'));
  await link(page, 'Mark Attendance').click();
  await expect(page.getByText('Starting the camera')).toBeHidden();
  await check(page, 'Mark Attendance', 'Camera Scanner');
  await link(page, 'Join').click();
  await check(page, 'Join Class', 'Join Code');
  await page.getByRole('link', { name: 'Ananya Iyer' }).click();
  await check(page, 'Your Account', 'No API tokens');
  await checkDialog(page, button(page, 'New Token'));
  expect(errors).toEqual([]);
});

test("the professor's pages", async ({ open, demo }) => {
  const page = await enter(open, demo, 'Professor');
  const errors = errorsOf(page);
  await check(page, 'Professor Dashboard', 'Manual Approve');
  await link(page, 'Week').click();
  await check(page, 'Timetable', 'Data Structures');
  await checkDialog(page, button(page, 'Extra Lecture'));
  await page.goBack();
  await link(page, 'Create Class').click();
  await check(page, 'Create Class', 'Subject Name');
  await page.goBack();
  await link(page, 'View Details').click();
  await button(page, 'Manage Sessions').click();
  await check(page, 'Class Details', 'Current Session Running');
  await checkDialog(page, named(page, /^Edit the session/));
  await link(page, 'Export Data').click();
  await check(page, 'Attendance Report', 'Average Attendance');
  await link(page, 'Register').click();
  await check(page, 'Attendance Report', 'Choose a cell');
  await page.goBack();
  await link(page, 'Start Session').click();
  await check(page, 'Start Session', 'Start New Session');
  await button(page, 'Show Its Codes').click();
  await check(page, 'Start Session', 'Session Active');
  await link(page, 'Requests').click();
  await check(page, 'Requests', 'battery died');
  expect(errors).toEqual([]);
});

test("the admin's pages", async ({ open, demo }) => {
  const page = await enter(open, demo, 'College Admin');
  const errors = errorsOf(page);
  await check(page, 'Admin Dashboard', 'Needs Attention');
  await link(page, 'College').click();
  await check(page, 'Manage College', 'Maharashtra');
  await link(page, 'Subjects').click();
  await check(page, 'Manage Subjects', '4 credits');
  await checkDialog(page, button(page, 'Add Subject'));
  await link(page, 'Classes').click();
  await button(page, 'View Students').nth(3).click();
  await check(page, 'Manage Classes', 'Attended:');
  await checkDialog(page, button(page, 'Archive a Term'));
  await page
    .getByRole('link', { name: /^Settings of/ })
    .first()
    .click();
  await check(page, 'Class Settings', 'Add Students');
  await checkDialog(page, button(page, 'Add Students'));
  await link(page, 'Teachers').click();
  await check(page, 'Class Settings', 'Substitute, through');
  await link(page, 'Class').click();
  await check(page, 'Class Settings', 'Split into groups');
  await link(page, 'Overview').click();
  await page.getByRole('link', { name: /^Audit Trail/ }).click();
  await page.getByLabel('What').selectOption('Co-teacher added');
  await check(page, 'Audit Trail', 'Prof. Gurpreet Kaur');
  await link(page, 'Users').click();
  await check(page, 'Manage Users', 'Joined:');
  const topOfFirstPage = await named(page, /^Delete /)
    .first()
    .getAttribute('aria-label');
  await button(page, 'Next').click();
  await expect(page.getByText(/^51–100 of/)).toBeVisible();
  // The count changes before the rows do.
  await expect(named(page, /^Delete /).first()).not.toHaveAttribute('aria-label', topOfFirstPage);
  await expect(page.getByLabel('Select this page')).toBeInViewport();
  await checkDialog(page, named(page, /^Delete /));
  expect(errors).toEqual([]);
});

test("the admin's terms and departments", async ({ open, demo }) => {
  const page = await enter(open, demo, 'College Admin');
  const errors = errorsOf(page);
  await link(page, 'Terms').click();
  await check(page, 'Terms', '70% required');
  await link(page, 'Manage Semester 3').click();
  await check(page, 'Semester 3', 'Data Structures');
  await page.goBack();
  await link(page, 'Start the Next Term').click();
  await check(page, 'Start the Next Term', 'They stay as they are');
  await checkDialog(page, named(page, /^Promote/));
  await link(page, 'College').click();
  await link(page, 'Departments').click();
  await check(page, 'Departments', '80 people');
  expect(errors).toEqual([]);
});

test("the admin's timetable", async ({ open, demo }) => {
  const page = await enter(open, demo, 'College Admin');
  const errors = errorsOf(page);
  await link(page, 'Timetable').click();
  await check(page, 'Timetable', 'Data Structures');
  await checkDialog(page, button(page, 'Add Slot'));
  await link(page, 'Not Taken').click();
  await page.getByLabel('Show', { exact: true }).selectOption('Planned against held');
  await check(page, 'Not Taken', 'Data Structures');
  await link(page, 'Calendar').click();
  await check(page, 'Calendar', 'Founders’ Day');
  await checkDialog(page, button(page, 'Teaching Days'));
  await link(page, 'Bells').click();
  await check(page, 'Bells', 'Lunch');
  await checkDialog(page, named(page, /^Edit/));
  expect(errors).toEqual([]);
});

test("the admin's attendance pages", async ({ open, demo }) => {
  const page = await enter(open, demo, 'College Admin');
  const errors = errorsOf(page);
  await link(page, 'Attendance').click();
  await page.getByLabel('Search name or roll').fill('CSE00');
  await check(page, 'Shortage List', 'Students (9)');
  await link(page, 'Print').click();
  await check(page, 'Print Shortage List', 'Head of Department');
  await page.goBack();
  await link(page, 'Leave').click();
  await check(page, 'Leave', 'Sprained ankle');
  await checkDialog(page, button(page, 'Grant Leave'));
  await link(page, 'Corrections').click();
  await check(page, 'Corrections', 'battery died');
  await link(page, 'Rules').click();
  await check(page, 'Attendance Rules', 'Nothing is locked');
  await link(page, 'Import Figures').click();
  await check(page, 'Import Figures', 'as-of day');
  await link(page, 'Classes').click();
  await link(page, 'Register of Data Structures').click();
  const hiddenToTheRight = (grid) => grid.scrollWidth - grid.clientWidth - grid.scrollLeft;
  await expect
    .poll(() => page.getByRole('region', { name: /^Register/ }).evaluate(hiddenToTheRight))
    .toBeLessThan(1);
  await page.getByLabel('Search students').fill('CSE00');
  await check(page, 'Register', 'Choose a cell');
  await checkDialog(page, button(page, 'Add Session'));
  expect(errors).toEqual([]);
});

test("a head's pages, and the admin's duties", async ({ open, demo }) => {
  const page = await enter(open, demo, 'Head');
  const errors = errorsOf(page);
  await check(page, 'Today', 'Sections');
  await page.getByRole('search').getByRole('textbox').fill('Ananya Iyer');
  await page.keyboard.press('Enter');
  await check(page, 'Find', 'Ananya Iyer');
  await link(page, 'Ananya Iyer').click();
  await check(page, 'Student', 'Day by Day');
  expect(errors).toEqual([]);

  const desk = await enter(open, demo, 'College Admin');
  await link(desk, 'Users').click();
  await link(desk, 'Duties').click();
  await check(desk, 'Duties', 'Head of Department, ');
  await link(desk, 'Attendance').click();
  await link(desk, 'Approvals').click();
  await check(desk, 'Approvals', 'Days to change a session');
});

test("the admin's messages and exams, and a student's", async ({ open, demo }) => {
  const page = await enter(open, demo, 'College Admin');
  const errors = errorsOf(page);
  for (const [tab, title, text] of [
    ['Exams', 'Published Lists', 'Replaced by No. 2'],
    ['Final list No. 2', 'Published List', '1 condoned'],
    ['Exams', 'Published Lists', 'Final list'],
    ['Condonation', 'Condonation', 'order SAMPLE/12'],
    ['Files', 'Files', 'Month by month'],
    ['College', 'Manage College', 'Maharashtra'],
    ['Messages', 'Messages', 'Basis for writing'],
    ['Letterhead', 'Letterhead', 'Choose a Crest'],
    ['Data', 'Your Data', 'Export Everything'],
  ]) {
    await link(page, tab).click();
    if (!['Final list', 'Maharashtra'].includes(text)) await check(page, title, text);
  }
  await page.goto(new URL('/admin/attendance/letters?search=CSE00', page.url()).href);
  await check(page, 'Shortage Letters', 'Dear Parent of');
  expect(errors).toEqual([]);

  const phone = await enter(open, demo, 'Student');
  await phone.getByRole('link', { name: /^Notices/ }).click();
  await link(phone, 'Mail and Phone').click();
  await check(phone, 'Notices', 'Quiet from');
  await link(phone, 'Guardians').click();
  await check(phone, 'Notices', 'Parent of Ananya Iyer');
});

test('names of 120 characters, and in Tamil, break no page', async ({ open, api, server }) => {
  const long = 'W'.repeat(120);
  const admin = await api.register('college_admin', { name: long, collegeName: long });
  const { collegeId } = admin.user;
  const professor = await api.register('professor', { name: long, collegeId });
  const taught = await api.newClass(professor, {
    subjectName: long,
    subjectCode: 'W'.repeat(32),
    collegeName: long,
  });
  const student = await api.enrol(taught, {
    name: 'கவிதா சுப்பிரமணியன் <b>x</b>',
    email: `${'w'.repeat(200)}@example.edu`,
    collegeId,
  });
  await api.newSession(professor, taught);
  await api.call('POST', '/admin/subjects', admin, { name: long, code: 'W'.repeat(32) });
  const visits = [
    [student, '/student', long],
    [professor, '/professor', long],
    [professor, `/professor/classes/${taught.id}`, '<b>x</b>'],
    [professor, `/professor/classes/${taught.id}/attendance`, '<b>x</b>'],
    [admin, '/admin/users', '<b>x</b>'],
    [admin, '/admin/subjects', '3 credits'],
    [admin, '/admin/classes', taught.joinCode],
  ];
  for (const [login, path, text] of visits) await check(await open(server.url + path, login), /./, text);
});
