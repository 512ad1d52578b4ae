import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { audit } from './kit/audit';
import { button, errorsOf, expect, fill, heading, link, PHONE, test } from './kit/fixtures';

const DAY = 86_400_000;
const pagesOf = async (page) =>
  (await page.pdf({ preferCSSPageSize: true })).toString('latin1').match(/\/Type\s*\/Page\b/g).length;

test('a list is published, objected to, condoned and corrected, each by whose job it is', async ({
  open,
  api,
  server,
}) => {
  const {
    admin,
    professor,
    taught,
    member,
    students: [asha, bala],
  } = await api.college();
  for (const ago of [2, 3, 4]) {
    const [start, end] = [0, 1].map((hours) =>
      new Date(server.now() - ago * DAY + hours * 3_600_000).toISOString(),
    );
    const present = JSON.stringify((ago > 2 ? [asha, bala] : [bala]).map(({ user }) => user.id));
    await api.act(
      professor,
      `sessionRecord(classId: "${taught.id}", input: {startTime: "${start}", endTime: "${end}", presentStudentIds: ${present}})`,
    );
  }
  const clerk = await member('professor');
  await api.act(admin, `dutyGrant(input: {userId: "${clerk.user.id}", kind: exams})`);
  const desk = await open(`${server.url}/office/exams`, clerk);
  const errors = errorsOf(desk);
  async function publish(kind) {
    await link(desk, 'Publish a List').click();
    await desk.getByLabel('Kind').selectOption(kind);
    await button(desk, 'Check the List').click();
    await expect(desk.getByText(/could make it wrong/)).toBeVisible();
    await audit(desk);
    await button(desk, 'Publish').click();
  }
  await publish('Monthly');
  await expect(desk.getByText('2 students: 1 short, 0 condoned in full.')).toBeVisible();
  await desk.goBack();
  await expect(link(desk, 'Monthly list No. 1')).toBeVisible();

  const phone = await open(`${server.url}/notices`, asha, PHONE);
  await link(phone, 'Monthly list No. 1 is published').click();
  await button(phone, 'Object to CS201').click();
  await fill(phone, { Reason: 'I came on Monday' });
  await button(phone, 'Send Objection').click();
  await button(phone, 'Apply for Condonation').click();
  await fill(phone, { Details: 'Typhoid' });
  await button(phone, 'Send Application').click();
  await expect(phone.getByText('Add a certificate or a letter')).toBeVisible();
  await phone
    .getByLabel('Certificates')
    .setInputFiles({ name: 'doctor.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.1') });
  await button(phone, 'Send Application').click();
  await expect(phone.getByText('With the exam cell')).toBeVisible();
  await audit(phone);
  const teacher = await open(`${server.url}/professor/requests`, professor);
  await expect(teacher.getByText('CS201 · list No. 1 says 2/3')).toBeVisible();

  await link(desk, 'Condonation').click();
  await button(desk, 'Record the Order').click();
  await expect(desk.getByText('2 of 3, 67%').first()).toBeVisible();
  await fill(desk, { 'Order Number': 'EX/7' });
  await audit(desk);
  await button(desk, 'Record It').click();
  await expect(button(desk, 'Change the Order')).toBeVisible();
  await link(desk, 'Published Lists').click();
  await publish('Final');
  await expect(desk.getByText('CS201: was 2/3 Short, now 2/3 Condoned')).toBeVisible();
  await desk.reload();
  await expect(desk.getByText('1 objection still open')).toBeVisible();
  await phone.reload();
  await expect(heading(phone, 'Final list No. 2')).toBeVisible();

  await desk.goto(`${server.url}/office/exams/files`);
  const [download] = await Promise.all([desk.waitForEvent('download'), button(desk, 'Download All').click()]);
  expect(Object.keys(unzipSync(readFileSync(await download.path())))).toEqual(['CS201 Data Structures.xlsx']);
  expect(errors).toEqual([]);
});

test('the summary of a class of seventy prints on two pages', async ({ open, api, server }) => {
  const { admin, professor, taught } = await api.college([]);
  const rolls = Array.from({ length: 70 }, (_, n) => `2029CS${100 + n}`);
  const body = [
    'Name,Roll No,Email',
    ...rolls.map((roll) => `Sample Student,${roll},${roll}.${taught.id}@example.edu`),
  ].join('\n');
  await fetch(`${server.url}/admin/users/import`, {
    method: 'POST',
    headers: { authorization: `Bearer ${admin.token}` },
    body,
  });
  await api.act(
    admin,
    `classAddStudents(id: "${taught.id}", input: {rollNumbers: ${JSON.stringify(rolls)}})`,
  );
  await api.newSession(professor, taught);
  const page = await open(`${server.url}/professor/classes/${taught.id}/attendance`, professor);
  await expect(page.getByRole('row')).toHaveCount(71);
  expect(await pagesOf(page)).toBe(2);
});
