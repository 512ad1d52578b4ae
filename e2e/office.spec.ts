import { readFileSync } from 'node:fs';
import { audit } from './kit/audit';
import { button, errorsOf, expect, heading, link, logIn, PHONE, test } from './kit/fixtures';

const named = (page, name) => page.getByRole('button', { name });

/** Asha is in CSE A and Bala in CSE B. Both missed a session that has just ended. */
async function department(api, server) {
  const { admin, professor, taught, member } = await api.college([]);
  const student = async (name, section) => {
    const made = await member('student', { name, rollNumber: `R${section}`, department: 'CSE', section });
    await api.call('POST', '/student/classes/join', made, taught);
    return made;
  };
  const [asha, bala] = [await student('Asha Rao', 'A'), await student('Bala Nair', 'B')];
  const session = await api.newSession(professor, taught);
  await api.act(professor, `sessionEnd(id: "${session.id}")`);
  async function holder(name, duty) {
    const made = await member('professor', { name });
    await api.act(admin, `dutyGrant(input: {userId: "${made.user.id}", department: "CSE", ${duty}})`);
    return made;
  }
  return { admin, professor, member, holder, asha, bala, url: server.url };
}

test('an adviser is given a section, follows up one of it, prints their page, and loses it all when the duty ends', async ({
  open,
  api,
  server,
}) => {
  const { admin, professor, member, asha, bala, url } = await department(api, server);
  const adviser = await member('professor', { name: 'Meera Das' });
  const desk = await open(`${url}/admin/users`, admin);
  await link(desk, 'Meera Das').click();
  await button(desk, 'Give a Duty').click();
  await desk.getByLabel('Section', { exact: true }).selectOption('A');
  await audit(desk);
  await button(desk, 'Give Duty').click();
  await expect(desk.getByText('Adviser, Section A')).toBeVisible();

  const page = await open(`${url}/professor`, adviser, PHONE);
  const errors = errorsOf(page);
  await link(page, 'Office').click();
  await expect(heading(page, 'Absent all day (1)')).toBeVisible();
  await button(page, 'Note on Asha Rao').first().click();
  await page.getByLabel('Note', { exact: true }).fill('Rang home');
  await button(page, 'Save Note').click();
  await expect(page.getByText('Meera Das: Rang home').first()).toBeVisible();
  await link(page, 'Asha Rao').click();
  await page.reload();
  await expect(page.getByRole('table', { name: 'Subjects' })).toContainText('0/1');
  expect((await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);
  await page.goBack();
  await link(page, 'Find').click();
  await page.getByRole('searchbox').fill('R');
  await expect(link(page, 'Asha Rao')).toBeVisible();
  await expect(page.getByText('Bala Nair')).toBeHidden();
  await page.goto(`${url}/office/students/${bala.user.id}`);
  await expect(page.getByText('Student not found')).toBeVisible();
  expect(errors).toEqual([]);

  await page.goto(`${url}/office/students/${asha.user.id}`);
  await expect(page.getByText('Rang home')).toBeVisible();
  const second = await page.context().newPage();
  await second.goto(`${url}/office`);
  await button(second, 'Logout').click();
  await logIn(second, professor);
  await expect(second).toHaveTitle('Professor Dashboard');
  await expect(page.getByText('Rang home')).toBeHidden();

  const other = await open(url + '/login');
  await logIn(other, adviser);
  await link(other, 'Office').click();
  await expect(link(other, 'Asha Rao')).toBeVisible();
  await named(desk, /^End Adviser/).click();
  await button(desk, 'End Duty').click();
  await expect(other).toHaveURL(`${url}/professor`);
  await expect(link(other, 'Office')).toBeHidden();
});

test("leave with a phone's photo goes to the adviser and then the head, and the student sees where it waits", async ({
  open,
  api,
  server,
}) => {
  const { admin, holder, asha, url } = await department(api, server);
  const adviser = await holder('Meera Das', 'kind: adviser, section: "A"');
  const head = await holder('Vikram Sen', 'kind: head');
  const desk = await open(`${url}/admin/attendance/approvals`, admin);
  const medical = desk.getByRole('group', { name: 'Medical leave' });
  await medical.getByLabel('Step 1').selectOption('adviser');
  await medical.getByLabel('Step 2').selectOption('head');
  await button(desk, 'Save Approvals').click();
  await expect(desk.getByRole('status').getByText(/saved/i)).toBeVisible();

  const phone = await open(`${url}/student/requests`, asha, PHONE);
  const photo = await phone.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 2400, height: 1800 });
    const grain = new ImageData(2400, 1800);
    for (let at = 0; at < grain.data.length; at++)
      grain.data[at] = at % 4 === 3 ? 255 : 200 + Math.random() * 40;
    canvas.getContext('2d').putImageData(grain, 0, 0);
    return canvas.toDataURL('image/jpeg', 1).split(',')[1];
  });
  const buffer = Buffer.from(photo, 'base64');
  expect(buffer.length).toBeGreaterThan(2 * 1024 * 1024);
  await button(phone, 'Ask for Leave').click();
  await phone.getByLabel('Reason').fill('Fever');
  await phone.getByLabel('Certificates').setInputFiles({ name: 'note.jpg', mimeType: 'image/jpeg', buffer });
  await button(phone, 'Send Request').click();
  await expect(phone.getByText('Waiting for the adviser')).toBeVisible();
  await expect(button(phone, 'Remove note.jpg')).toBeVisible();

  const first = await open(`${url}/office`, adviser);
  await link(first, 'Decide').click();
  const [download] = await Promise.all([first.waitForEvent('download'), named(first, /note\.jpg/).click()]);
  expect(readFileSync(await download.path()).toString('hex', 0, 3)).toBe('ffd8ff');
  await button(first, 'Lectures and figures: Asha Rao').click();
  await expect(first.getByText('From 0% (0/1, Below)')).toBeVisible();
  await audit(first);
  await button(first, 'Close').click();
  await button(first, 'Approve Asha Rao').click();
  await expect(phone.getByText('Waiting for the head of department')).toBeVisible();

  const second = await open(`${url}/office/attendance/leave`, head);
  await expect(second.getByText('Passed on by Meera Das')).toBeVisible();
  await button(second, 'Approve Asha Rao').click();
  await expect(phone.getByText('Approved by Vikram Sen')).toBeVisible();
  await audit(phone);
});
