import { audit } from './kit/audit';
import { button, errorsOf, expect, fill, heading, link, PHONE, test } from './kit/fixtures';

const DAY = 86_400_000;
const dayIn = (days) => new Date(Date.now() + days * DAY + 19_800_000).toISOString().slice(0, 10);

/** Section A's class has met twice, five and four days ago. Asha came once, and Bala never. */
async function taughtCollege(api) {
  const college = await api.college();
  const { admin, professor, taught, students } = college;
  await api.act(admin, `classSetLabel(id: "${taught.id}", input: { section: "A" })`);
  for (const [index, { user }] of students.entries())
    await api.act(
      admin,
      `studentChangeSection(id: "${user.id}", input: { department: "CSE", batch: ${2025 - index}, section: "A" })`,
    );
  for (const [days, present] of [
    [-5, `"${students[0].user.id}"`],
    [-4, ''],
  ])
    await api.act(
      professor,
      `sessionRecord(classId: "${taught.id}", input: { startTime: "${dayIn(days)}T09:00:00+05:30", endTime: "${dayIn(days)}T10:00:00+05:30", presentStudentIds: [${present}] })`,
    );
  return college;
}

test('a registrar starts the next term, and everyone can still read the last one as it was', async ({
  open,
  api,
  server,
}) => {
  const { admin, professor, students } = await taughtCollege(api);
  const page = await open(`${server.url}/admin/terms`, admin);
  const errors = errorsOf(page);
  await page.getByRole('link', { name: /^Manage Term from/ }).click();
  await button(page, 'Edit Name and Days').click();
  await fill(page, { Name: 'Odd' });
  await button(page, 'Save Term').click();
  await expect(heading(page, 'Odd')).toBeVisible();
  const stale = await open(page.url(), admin);

  await page.goBack();
  await link(page, 'Start the Next Term').click();
  await page.getByLabel('Batch 2024 graduates').check();
  await button(page, 'Promote: CSE 2025, Section A').click();
  await fill(page, { Section: 'B' });
  await button(page, 'Use This').click();
  await fill(page, { Name: 'Even', 'First Day': dayIn(3) });
  await page.getByLabel('Copy the classes').check();
  await page.getByLabel('Keep their students').check();
  await button(page, 'Preview').click();
  await expect(page.getByText(/^Odd runs until .* Close it in this step/)).toBeVisible();
  await page.getByLabel('Close Odd').check();
  await button(page, 'Preview').click();
  await expect(page.getByRole('alertdialog')).toHaveText(
    /1 class is copied.*1 student is promoted.*1 student leaves.*Odd is closed/,
  );
  await audit(page);
  await button(page, 'Start the Term').click();
  await expect(page.getByText('Data Structures (Section B)')).toBeVisible();
  await fill(page, { 'Required Percentage': '90' });
  await button(page, 'Save Rules').click();
  await expect(page.getByText('90% required')).toBeVisible();

  await fill(stale, { 'Required Percentage': '70' });
  await button(stale, 'Save Rules').click();
  await expect(stale.getByText(/^Odd is closed, and cannot be changed/)).toBeVisible();

  await link(page, 'Attendance').click();
  await expect(heading(page, 'Students (1)')).toBeVisible();
  await page.getByLabel('Section').selectOption('B');
  await page.getByLabel('Term').selectOption('Odd (closed)');
  await expect(heading(page, 'Students (0)')).toBeVisible();
  await expect(page.getByLabel('Section')).toHaveValue('B');
  await page.getByLabel('Section').selectOption('A');
  await page.reload();
  await expect(heading(page, 'Students (2)')).toBeVisible();
  await expect(page.getByText(/Odd: 75% is required/)).toBeVisible();
  await link(page, students[0].user.name).click();
  await expect(heading(page, 'Odd (closed)')).toBeVisible();
  await page.goBack();

  const phone = await open(`${server.url}/student`, students[0], PHONE);
  await link(phone, 'Archived').click();
  await link(phone, 'See Overall in Odd').click();
  await expect(phone.getByText('1 of 2: how it is counted')).toBeVisible();
  await phone.goBack();
  await link(phone, 'Current').click();
  await expect(heading(phone, 'Data Structures (Section B)')).toBeVisible();
  const desk = await open(`${server.url}/professor?show=archived`, professor);
  await expect(heading(desk, 'Data Structures (Section A)')).toBeVisible();
  expect(errors).toEqual([]);
});

test('the office changes a section and dates a leaving, and each record stays where it was made', async ({
  open,
  api,
  server,
}) => {
  const { admin, professor, taught, students } = await taughtCollege(api);
  const other = await api.newClass(professor);
  await api.act(admin, `classSetLabel(id: "${other.id}", input: { section: "B" })`);
  const page = await open(`${server.url}/admin/users`, admin);
  await button(page, 'Manage Asha Rao').click();
  await button(page, 'Change Section').click();
  await page.getByRole('dialog').getByLabel('Section').fill('b');
  await fill(page, { From: dayIn(-2) });
  await button(page, 'Preview').click();
  await expect(page.getByText('Moves to Data Structures (Section B)')).toBeVisible();
  await audit(page);
  await button(page, 'Change Section').click();
  await expect(page.getByText('Section changed, and 1 class with it.')).toBeVisible();
  await button(page, 'Manage Bala Nair').click();
  await button(page, 'From an Earlier Day').click();
  await fill(page, { 'First Day Away': dayIn(-4) });
  await button(page, 'Deactivate').click();
  await expect(page.getByText(/^Left: /)).toBeVisible();

  const desk = await open(`${server.url}/professor/classes/${taught.id}/record`, professor);
  await fill(desk, { 'Start Time': `${dayIn(-3)}T09:00` });
  await expect(desk.getByLabel(/Asha Rao/)).toBeVisible();
  await button(desk, 'Record 1 Present').click();
  await expect(heading(desk, 'Roster')).toBeVisible();
  await desk.goto(`${server.url}/professor/classes/${taught.id}/attendance?view=register`);
  await expect(desk.getByText(/^Bala Nair: Left on /)).toBeVisible();
  await desk.getByRole('button', { name: /^Asha Rao, .*Absent$/ }).click();
  await button(desk, 'Save Mark').click();
  await expect(desk.getByText('3/3')).toBeVisible();

  const phone = await open(`${server.url}/student`, students[0], PHONE);
  await link(phone, 'View History').click();
  await expect(phone.getByText(/Includes 3\/3 from Data Structures \(Section A\)/)).toBeVisible();
});
