import jsQR from 'jsqr';
import { PNG } from 'pngjs';
import writeExcelFile from 'write-excel-file/node';
import { PASSWORD } from './kit/api';
import { audit } from './kit/audit';
import { button, errorsOf, expect, fill, heading, link, logIn, PHONE, test } from './kit/fixtures';
import { readSheet } from 'read-excel-file/node';
import { rawWorkbook } from '../gateway/test/kit/raw-workbook';

/** Sample data, as an office would keep it: no addresses, rolls as numbers, and furniture above and below. */
function untidyRoll() {
  const students = Array.from({ length: 300 }, (_, index) => [
    index + 1,
    21_001 + index,
    `  Sample Student ${index + 1} `,
    `Sample Parent ${index + 1}`,
    'CSE',
    'ABCDE'[Math.floor(index / 60)],
  ]);
  const header = ['S.No', 'ROLL\nNO.', 'Name of the Student', "Father's Name", 'Branch', 'Section'];
  return writeExcelFile([
    ['SAMPLE COLLEGE'],
    ['Nominal roll'],
    [],
    header,
    ...students.slice(0, 150),
    [],
    ...students.slice(150),
    ['Total', 300],
    [],
    ['Signature'],
  ]).toBuffer();
}

async function choosePassword(page, password) {
  await fill(page, { Password: password, 'Confirm Password': password });
  await button(page, 'Set Password').click();
}

test('from an empty college, through an untidy workbook, to an imported student who activates and marks', async ({
  open,
  api,
  server,
}) => {
  const admin = await api.register('college_admin', { collegeName: 'Import College' });
  const page = await open(`${server.url}/admin`, admin);
  const errors = errorsOf(page);
  await expect(heading(page, 'Set Up Your College')).toBeVisible();
  await audit(page);
  await link(page, 'Import People').click();
  await expect(heading(page, 'From a file')).toBeVisible();
  await audit(page);
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'roll.xls', mimeType: 'application/vnd.ms-excel', buffer: await untidyRoll() });
  await expect(button(page, 'Skipped 300')).toBeVisible();
  await fill(page, { 'Address Pattern': '{roll}@import.example.edu' });
  await expect(button(page, 'Nothing to Import')).toBeHidden();
  await button(page, 'Update Preview').click();
  await expect(button(page, 'New 300')).toBeVisible();
  await page.getByText(/^Columns read/).click();
  await page.getByLabel('Full name', { exact: true }).selectOption("Father's Name");
  await expect(page.getByText('Sample Parent 1', { exact: true })).toBeVisible();
  await page.getByLabel('Full name', { exact: true }).selectOption('Name of the Student');
  await expect(page.getByText('Sample Student 1', { exact: true })).toBeVisible();
  await audit(page);
  await button(page, 'Import 300 Rows').click();

  await link(page, 'Invite Them').click();
  await page.getByLabel('Section', { exact: true }).selectOption('B');
  await expect(heading(page, '60 people have no password yet')).toBeVisible();
  await audit(page);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download Links').click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^activation-links-.*\.csv$/);
  await expect(page.getByText('60 of them hold a link already')).toBeVisible();
  await button(page, 'Make Slips').click();
  await expect(page.getByText('60 people already have a link.')).toBeVisible();
  await button(page, 'Replace Links').click();
  await expect(page.getByRole('listitem')).toHaveCount(60);
  await audit(page);
  const { data, width, height } = PNG.sync.read(
    await page.getByRole('img', { name: 'Activation QR code' }).first().screenshot(),
  );
  const slip = jsQR(new Uint8ClampedArray(data), width, height).data;

  const phone = await open(slip, undefined, PHONE);
  await expect(phone.getByText('Welcome, Sample Student 61.')).toBeVisible();
  await audit(phone);
  await choosePassword(phone, PASSWORD);
  await expect(heading(phone, 'My Classes')).toBeVisible();
  const { professor, taught, session } = await api.lecture();
  await phone.goto(session.qrLink);
  await button(phone, 'Join and Mark Attendance').click();
  await expect(heading(phone, 'Attendance marked')).toBeVisible();
  await phone.goto(slip);
  await expect(phone.getByText('This link no longer works')).toBeVisible();

  const report = await open(
    `${server.url}/professor/classes/${taught.id}/attendance?search=21061`,
    professor,
  );
  await expect(report.getByRole('row').nth(1)).toHaveText(/^Sample Student 6121061.*100%/);
  await link(page, 'Users').click();
  await expect(link(page, 'Invite 299 People')).toBeVisible();
  expect(errors).toEqual([]);
});

test('an admin pastes rows, then edits, merges, deactivates and resets', async ({ open, api, server }) => {
  const admin = await api.register('college_admin', { collegeName: 'Paste College' });
  const duplicate = await api.register('student', { name: 'Asha R', collegeId: admin.user.collegeId });
  const page = await open(`${server.url}/admin/users/import`, admin);
  await fill(page, { 'Rows copied from a spreadsheet': 'Item\tPrice\nChalk\t10' });
  await button(page, 'Preview').click();
  await expect(page.getByRole('alert')).toContainText('No column of names');
  await fill(page, {
    'Rows copied from a spreadsheet':
      'Name\tEmail\nAsha Rao\tasha@paste.example.edu\nBala Nair\tbala@paste.example.edu',
  });
  await button(page, 'Preview').click();
  await button(page, 'Import 2 Rows').click();
  await expect(page.getByText('Imported 2 rows.')).toBeVisible();

  await link(page, 'Users').click();
  await button(page, 'Manage Asha R').click();
  await audit(page);
  await button(page, 'Merge').click();
  await button(page, 'Keep asha@paste.example.edu').click();
  await button(page, 'Merge').click();
  await expect(page.getByText(duplicate.user.email)).toHaveCount(0);

  await button(page, 'Manage Asha Rao').click();
  await button(page, 'Edit').click();
  await fill(page, { 'Roll Number': '007', 'Batch (Intake Year)': 'first' });
  await button(page, 'Update User').click();
  await expect(page.getByRole('alert')).toHaveText('Batch must be an intake year, such as 2030');
  await fill(page, { 'Batch (Intake Year)': '2029' });
  await button(page, 'Update User').click();
  await expect(page.getByRole('row', { name: /Asha Rao.*007 2029/ })).toBeVisible();

  await page.getByRole('checkbox', { name: /Bala Nair/ }).check();
  await button(page, 'Deactivate').click();
  await button(page.getByRole('alertdialog'), 'Deactivate').click();
  await expect(page.getByRole('row', { name: /Bala Nair.*Deactivated/ })).toBeVisible();

  await button(page, 'Manage Asha Rao').click();
  await button(page, 'Make Link').click();
  const student = await open(await page.getByText(/set-password#/).textContent());
  await choosePassword(student, PASSWORD);
  await expect(heading(student, 'My Classes')).toBeVisible();
});

test('the account page changes the name and password, and logs out other devices', async ({
  open,
  api,
  server,
}) => {
  const student = await api.register('student');
  const page = await open(`${server.url}/student`, student);
  const laptop = await open(`${server.url}/login`);
  await logIn(laptop, student);
  await expect(heading(laptop, 'My Classes')).toBeVisible();

  await page.getByRole('link', { name: 'Sample Person' }).click();
  await button(page, 'Log Out Other Devices').click();
  await expect(heading(laptop, 'Login')).toBeVisible();
  await fill(page, { 'Full Name': 'Asha Rao' });
  await button(page, 'Save Name').click();
  await expect(page.getByRole('banner')).toContainText('Asha Rao');
  await fill(page, {
    'Current Password': PASSWORD,
    'New Password': 'another one',
    'Confirm Password': 'another one',
  });
  await button(page, 'Change Password').click();
  await expect(page.getByText('Password changed.')).toBeVisible();
  await expect(heading(page, 'Your Account')).toBeVisible();

  await link(laptop, 'Forgot password?').click();
  await expect(laptop.getByText("Ask your college's admin")).toBeVisible();
  await audit(laptop);
});

test('a register with two tabs is refused, chosen anew, and made into sessions, and its skipped rows are saved', async ({
  open,
  api,
  server,
}) => {
  const { admin, taught, students } = await api.college();
  const page = await open(`${server.url}/admin/classes/${taught.id}/import`, admin);
  const [template] = await Promise.all([page.waitForEvent('download'), button(page, 'Template').click()]);
  expect(template.suggestedFilename()).toBe('figures-template.xlsx');

  const buffer = rawWorkbook({
    Register: [
      ['Roll No', 'Name', '13/01/2025', '14/01/2025', 'Phone'],
      ['R1', 'Asha Rao', 'P', 'P', '1'],
      ['R2', 'Bala Nair', 'A', 'L'],
    ],
    Contacts: [
      ['Roll No', 'Name'],
      ['R1', 'Asha Rao'],
    ],
  });
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'january.xlsx', mimeType: 'application/zip', buffer: Buffer.from(buffer) });
  await expect(page.getByRole('alert')).toContainText('Tab “Contacts”: No column was found');
  await page.getByLabel('Contacts').click();
  await expect(page.getByText('The column “Phone” was not read.')).toBeVisible();
  await page.getByLabel('Import this register as').selectOption('sessions');
  await expect(page.getByText(/Bala Nair has no row that was read/)).toBeVisible();
  await audit(page);
  await button(page, 'Import 1 Row').click();

  await expect(page.getByText('Imported 1 row.')).toBeVisible();
  expect(await api.attended(students[0], taught)).toBe(2);
  const [skipped] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save Skipped Rows').click(),
  ]);
  expect((await readSheet(await skipped.path())).map((cells) => cells.slice(0, 4))).toEqual([
    ['Roll number', 'Full name', '13 Jan 2025', '14 Jan 2025'],
    ['R2', 'Bala Nair', 'A', 'L'],
  ]);
});
