import { readFileSync } from 'node:fs';
import { emptyDatabase } from '../harness/test-databases';
import { PASSWORD } from './kit/api';
import { browserSeeing } from './kit/camera';
import { button, errorsOf, expect, fill, heading, link, logIn, PHONE, test, typeCode } from './kit/fixtures';

async function register(page, name, role) {
  await fill(page, {
    'Full Name': name,
    Email: `${name.split(' ')[0]}@example.edu`,
    Password: PASSWORD,
    'Confirm Password': PASSWORD,
  });
  await page.getByLabel('Role').selectOption(role);
  if (role === 'College Admin') await fill(page, { 'College Name': 'Sample College' });
  else await page.getByLabel('College', { exact: true }).selectOption('Sample College');
  await button(page, 'Create Account').click();
  await expect(button(page, 'Logout')).toBeVisible();
}

// On an installed package, when HAAZIR_BIN names its command.
test.use({ bin: process.env.HAAZIR_BIN, serviceWorkers: 'allow' });

test('a professor takes attendance by QR and by code, and it is all there after a restart', async ({
  own,
  open,
}) => {
  const server = await own.serve([], await emptyDatabase(own, 'embedded'));
  const admin = await open(`${server.url}/register`);
  await register(admin, 'Rajesh Menon', 'College Admin');

  const professor = await open(server.url);
  const errors = errorsOf(professor);
  await link(professor, 'Get Started').click();
  await register(professor, 'Meera Krishnan', 'Professor');
  await expect(professor.getByText('No classes yet')).toBeVisible();
  await link(professor, 'Create Class').click();
  await fill(professor, { 'Subject Name': 'Data Structures', 'Subject Code': 'CS201' });
  await button(professor, 'Create Class').click();
  const joinCode = await professor.getByText(/^[A-Z\d]{8}$/).textContent();

  const fetched = [];
  async function joinAs(name) {
    const student = await open(`${server.url}/register`, undefined, {
      ...PHONE,
      prepare: (page) => page.on('request', (request) => fetched.push(request.url())),
    });
    await register(student, name, 'Student');
    await link(student, 'Join Class').click();
    await fill(student, { 'Join Code': joinCode.toLowerCase() });
    await student.keyboard.press('Enter');
    await expect(student.getByText('Enrollment request sent. Waiting for professor approval.')).toBeVisible();
    // Neither page is reloaded: the request, and then its approval, arrive by themselves.
    await button(professor, `Approve ${name}`).click();
    await expect(link(student, 'View History')).toBeVisible();
    return student;
  }
  const [scanner, typist] = [await joinAs('Asha Rao'), await joinAs('Bala Nair')];

  await link(professor, 'Start Session').click();
  await button(professor, 'Start Session').click();
  await expect(heading(professor, 'Session Active')).toBeVisible();
  await expect(professor.getByText('Phones cannot use this QR')).toBeVisible();
  await expect(professor.getByText('0 of 2 present')).toBeVisible();

  const camera = await browserSeeing(own, await professor.getByAltText('Attendance QR code').screenshot());
  const storageState = await scanner.context().storageState();
  const phone = await open(`${server.url}/student/scan-qr`, undefined, {
    ...PHONE,
    on: camera,
    storageState,
  });
  await expect(heading(phone, 'Attendance marked successfully!')).toBeVisible();
  await expect(professor.getByText('1 of 2 present')).toBeVisible();

  await link(typist, 'Mark Now').click();
  await typeCode(typist, await professor.getByTestId('pass-code').textContent());
  await expect(professor.getByText('2 of 2 present')).toBeVisible();
  await expect(typist.getByText('You are marked present in Data Structures.')).toBeVisible();
  await button(professor, 'End Session').click();
  await expect(heading(professor, 'Approved Students (2)')).toBeVisible();
  await expect(typist.getByText('You are marked present in Data Structures.')).toBeHidden();
  expect(errors).toEqual([]);

  expect(await server.stop()).toBe(0);
  await server.again();

  await link(professor, 'Export Data').click();
  await expect(professor.getByRole('row', { name: /Asha Rao.* 1 1 .*100%/ })).toBeVisible();
  const [download] = await Promise.all([
    professor.waitForEvent('download'),
    button(professor, 'Export CSV').click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^attendance-CS201-\d{4}-\d\d-\d\d\.csv$/);
  expect(readFileSync(await download.path(), 'utf8')).toContain(
    'Asha Rao,asha@example.edu,1,1,100\r\n,Bala Nair,bala@example.edu,1,1,100\r\n',
  );

  await link(typist, 'View History').click();
  await expect(typist.getByText('Excellent attendance!')).toBeVisible();
  await expect(typist.getByRole('listitem').filter({ hasText: 'Session' })).toHaveText(
    /Session 1.*Marked at.*EndedPresent/,
  );

  await admin.reload();
  await expect(admin.getByRole('definition')).toHaveText(['Sample College', '1', '2', '0']);

  expect(fetched.filter((url) => url.includes('/mf-student/')).length).toBeGreaterThan(0);
  expect(fetched.filter((url) => /mf-(professor|admin)/.test(url))).toEqual([]);
});

test('the main job holds in a real hall: an early start, a shared phone, a slip of the hand, and a request', async ({
  open,
  api,
  server,
}) => {
  const { professor, taught, students } = await api.college(['Asha Rao', 'Bala Nair', 'Chitra Sen']);
  const [asha, bala, chitra] = students;
  await api.newSession(professor, taught, { after: 86_400_000, lasting: 10_800_000 });
  const scheduled = await api.newSession(professor, taught, { after: 120_000 });
  const desk = await open(`${server.url}/professor`, professor);
  await button(desk, 'Take attendance').click();
  await expect(desk).toHaveURL(new RegExp(`${scheduled.id}/projector`));
  await expect(desk.getByText('0 of 3 present')).toBeVisible();
  await button(desk, 'Close').click();
  await expect(heading(desk, 'Current Session Running')).toBeVisible();

  const phone = await open(scheduled.qrLink, asha, PHONE);
  await expect(desk.getByRole('row', { name: /Asha Rao.*1\/1/ })).toBeVisible();
  await link(phone, 'Go to My Classes').click();
  await button(phone, 'Logout').click();
  await logIn(phone, bala);
  await expect(phone.getByText('Session running')).toBeVisible();
  await phone.goBack();
  await expect(heading(phone, 'No scan to mark')).toBeVisible();

  await link(desk, 'Roster').click();
  const balas = desk.getByRole('group', { name: 'Mark Bala Nair' });
  await button(balas, 'Absent').click();
  await expect(desk.getByText('Set by hand')).toBeVisible();
  await phone.goto(scheduled.qrLink);
  await expect(phone.getByText('Your professor has recorded you as absent')).toBeVisible();
  await button(balas, 'Clear').click();
  await expect(button(desk, 'In 2')).toBeVisible();
  await phone.reload();
  await expect(heading(phone, 'Attendance marked')).toBeVisible();

  await api.call('POST', `/prof/sessions/${scheduled.id}/end`, professor, {});
  await link(desk, 'Requests').click();
  const late = await open(`${server.url}/student/classes/${taught.id}/attendance`, chitra, PHONE);
  async function ask(label, reason) {
    await button(late, `${label}: session 1`).click();
    await fill(late, { Reason: reason });
    await button(late, 'Send Request').click();
    await expect(desk.getByRole('listitem').filter({ hasText: reason })).toContainText('Now: Absent');
  }
  await ask('I was there', 'No signal');
  await button(desk, 'Reject Chitra Sen').click();
  await button(desk, 'Reject').click();
  await ask('Ask again', 'Row four');
  await button(desk, 'Approve Chitra Sen').click();
  await expect(late.getByText('Marked at')).toBeVisible();

  const { summary } = await api.call('GET', `/prof/classes/${taught.id}/attendance`, professor);
  expect(
    summary.map(({ statistics }) => `${statistics.attendedSessions}/${statistics.totalSessions}`),
  ).toEqual(['1/1', '1/1', '1/1']);
});
