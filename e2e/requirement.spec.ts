import { button, errorsOf, expect, fill, link, PHONE, test } from './kit/fixtures';

const DAY = 86_400_000;

test('a student falls short, asks for leave and a correction, and recovers; and the lock holds until an admin gives a reason', async ({
  open,
  api,
  server,
}) => {
  const admin = await api.register('college_admin', { collegeName: 'Requirement College' });
  const { collegeId } = admin.user;
  const professor = await api.register('professor', { collegeId });
  await api.call('POST', '/graphql', admin, { query: 'mutation { usersConfirm(filter: {}) { count } }' });
  const taught = await api.newClass(professor);
  const student = await api.enrol(taught, { name: 'Asha Rao', collegeId });
  const daysAgo = (days, minutes = 0) => new Date(server.now() - days * DAY + minutes * 60_000).toISOString();
  const indiaDay = (days) => daysAgo(days, 330).slice(0, 10);
  for (const days of [2, 3, 4, 5]) {
    const input = `{ startTime: "${daysAgo(days)}", endTime: "${daysAgo(days, 1)}", presentStudentIds: [${days > 3 ? `"${student.user.id}"` : ''}] }`;
    await api.call('POST', '/graphql', professor, {
      query: `mutation { sessionRecord(classId: "${taught.id}", input: ${input}) { session { id } } }`,
    });
  }

  const phone = await open(`${server.url}/student`, student, PHONE);
  const errors = errorsOf(phone);
  await expect(phone.getByText('You are below requirement in Data Structures.')).toBeVisible();
  await expect(phone.getByText('Attend the next 4 to reach 75%.')).toBeVisible();
  await link(phone, 'Requests').click();
  await button(phone, 'Ask for Leave').click();
  await fill(phone, { From: `${indiaDay(3)}T00:00`, Until: `${indiaDay(3)}T23:59`, Reason: 'Fever' });
  await button(phone, 'Send Request').click();
  await expect(phone.getByText('Pending')).toBeVisible();

  const office = await open(`${server.url}/admin`, admin);
  await link(office, 'See: 1 leave request').click();
  await button(office, 'Approve Asha Rao').click();
  await expect(phone.getByText(/^Approved by/)).toBeVisible();

  await link(phone, 'Classes').click();
  await link(phone, 'View History').click();
  await expect(phone.getByText('2 of 3')).toBeVisible();
  await button(phone, 'I was there: session 4').click();
  await fill(phone, { Reason: 'My phone died' });
  await button(phone, 'Send Request').click();

  const desk = await open(`${server.url}/professor`, professor);
  await link(desk, 'Review').click();
  await button(desk, 'Approve Asha Rao').click();
  await expect(phone.getByText('You can miss 1 more.')).toBeVisible();

  await link(office, 'Rules').click();
  await fill(office, { 'Lock Through': indiaDay(1) });
  await button(office, 'Save Lock').click();
  await expect(office.getByText('Attendance is locked.')).toBeVisible();
  const openCell = async (page) => {
    await page.getByRole('region', { name: /^Register/ }).focus();
    for (const key of ['ArrowDown', 'ArrowLeft', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
    await expect(page.getByText('This day is locked.')).toBeVisible();
  };
  await desk.goto(`${server.url}/professor/classes/${taught.id}/attendance?view=register`);
  await openCell(desk);
  await expect(button(desk, 'Save Mark')).toBeHidden();
  await link(office, 'Attendance').click();
  await office.getByRole('link', { name: /Asha Rao in CS201/ }).click();
  await openCell(office);
  await fill(office, { Reason: 'Proxy' });
  await button(office, 'Save Mark').click();
  await expect(phone.getByText('Condonable', { exact: true })).toBeVisible();

  await link(office, 'Attendance').click();
  await expect(office.getByRole('row', { name: /Asha Rao/ })).toHaveText(/67% Condonable/);
  const [file] = await Promise.all([office.waitForEvent('download'), button(office, 'Workbook').click()]);
  expect(file.suggestedFilename()).toMatch(/^shortage-[\d-]+\.xlsx$/);
  expect(errors).toEqual([]);
});

test('confirming or reclaiming a professor whose classes have locked days asks for a reason', async ({
  open,
  api,
  server,
}) => {
  const { admin, students } = await api.college();
  const daysAgo = (days, minutes = 0) => new Date(server.now() - days * DAY + minutes * 60_000).toISOString();
  for (const name of ['Sample Lecturer', 'Sample Reader']) {
    const professor = await api.register('professor', { name, collegeId: admin.user.collegeId });
    const taught = await api.newClass(professor);
    await api.call('POST', '/student/classes/join', students[0], taught);
    await api.act(
      professor,
      `sessionRecord(classId: "${taught.id}", input: { startTime: "${daysAgo(3)}", endTime: "${daysAgo(3, 1)}", presentStudentIds: [] })`,
    );
  }
  await api.act(admin, `attendanceLock(through: "${daysAgo(1, 330).slice(0, 10)}")`);

  const office = await open(`${server.url}/admin/users?status=unconfirmed`, admin);
  await button(office, 'Manage Sample Lecturer').click();
  await button(office, 'Confirm Sample Lecturer').click();
  await fill(office, { 'Reason to Override': 'On the staff list' });
  await button(office, 'Override Lock').click();
  await expect(office.getByText('Sample Lecturer is confirmed.')).toBeVisible();
  await expect(office.getByRole('dialog')).toHaveCount(0);

  await button(office, 'Manage Sample Reader').click();
  await button(office, 'Reclaim').click();
  await expect(office.getByText('Its password is cleared')).toBeVisible();
  await button(office, 'Reclaim').click();
  await fill(office, { Reason: 'Not the owner' });
  await button(office, 'Reclaim').click();
  await expect(office.getByText('Link for Sample Reader')).toBeVisible();
});
