import { button, expect, heading, link, test, typeCode } from './kit/fixtures';

/** Notes the name of each operation that a page sends, and waits for its subscriptions. */
function recorder() {
  const [sent, subscribed] = [[], []];
  return {
    prepare(page) {
      page.on(
        'request',
        (request) => request.url().endsWith('/graphql') && sent.push(request.postDataJSON().operationName),
      );
      page.on('websocket', (socket) =>
        socket.on('framesent', ({ payload }) =>
          subscribed.push(...[JSON.parse(payload).payload?.operationName ?? []].flat()),
        ),
      );
    },
    /** Those sent since this was last asked. */
    taken: () => sent.splice(0).sort(),
    listening: (name) => expect.poll(() => subscribed).toContain(name),
  };
}

/** A gateway tells a new page of what it heard in the half second before, for fear of a clock's error. */
const settle = () => new Promise((resolve) => setTimeout(resolve, 1000));

test("a student's pages ask once for what they show, and once more for each change", async ({
  api,
  server,
  open,
}) => {
  const { professor, student, session } = await api.lecture();
  const { prepare, taken, listening } = recorder();
  await settle();
  const page = await open(`${server.url}/student`, student, { prepare });
  await listening('ClassesChanged');
  await link(page, 'Mark Now').click();
  await typeCode(page, session.passCode);
  await expect(page.getByText('You are marked present')).toBeVisible();
  expect(taken()).toEqual(['MarkByPassCode', 'StudentDashboard', 'StudentDashboard', 'Viewer']);

  await api.call('POST', `/prof/sessions/${session.id}/end`, professor);
  await expect(page.getByText('You are marked present')).toBeHidden();
  expect(taken()).toEqual(['StudentDashboard']);
});

test("a professor's pages follow the marks without being read again", async ({ api, server, open }) => {
  const { professor, taught, student, session } = await api.lecture();
  const classmate = await api.enrol(taught, { name: 'Bala Nair' });
  await settle();
  const pages = [];
  for (const [path, subscription] of [
    [`sessions/${session.id}`, 'RollChanged'],
    [`classes/${taught.id}`, 'FiguresChanged'],
    [`sessions/${session.id}/projector`, 'AttendanceMarked'],
  ]) {
    const { prepare, ...requests } = recorder();
    pages.push({ ...requests, page: await open(`${server.url}/professor/${path}`, professor, { prepare }) });
    await requests.listening(subscription);
  }
  const [roster, details, projector] = pages.map(({ page }) => page);

  for (const [index, each] of [student, classmate].entries()) {
    await api.call('POST', '/attendance/mark-code', each, session);
    await expect(button(roster, `In ${index + 1}`)).toBeVisible();
    await expect(details.getByRole('cell', { name: '1/1' })).toHaveCount(index + 1);
    await expect(projector.getByText(new RegExp(`${index + 1}\\s*of 2`))).toBeVisible();
  }
  expect(pages.map(({ taken }) => taken())).toEqual([
    ['SessionRoster', 'Viewer'],
    ['ClassDetails', 'Viewer'],
    ['Projector', 'Viewer'],
  ]);
});

test("an admin's pages ask once, and the shortage list is sorted by the gateway", async ({
  api,
  server,
  open,
}) => {
  const { admin, professor, taught, students } = await api.college();
  await api.call('POST', '/attendance/mark-code', students[0], await api.newSession(professor, taught));
  const { prepare, taken } = recorder();
  const page = await open(`${server.url}/admin`, admin, { prepare });
  await expect(heading(page, 'Needs Attention')).toBeVisible();
  expect(taken()).toEqual(['AdminDashboard', 'AttendanceOverview', 'Viewer']);

  await page.goto(`${server.url}/admin/attendance`);
  const firstRow = page.getByRole('row').nth(1);
  await expect(firstRow).toContainText('Asha Rao');
  await button(page, 'CS201').click();
  await expect(firstRow).toContainText('Bala Nair');
  expect(taken()).toEqual(['ShortagePage', 'ShortagePage', 'Viewer']);
  await page.reload();
  await expect(firstRow).toContainText('Bala Nair');
  await button(page, 'CS201').click();
  await expect(firstRow).toContainText('Asha Rao');
});

test('a page, a mark and a file wait and ask again when the gateway is busy', async ({
  api,
  server,
  open,
}) => {
  const { admin, professor, taught, students } = await api.college();
  const session = await api.newSession(professor, taught);
  const refused = new Set();
  const prepare = (page) =>
    page.route(/\/graphql$|\.csv/, (route) => {
      const call = route.request().postData() ?? 'file';
      if (refused.has(call)) return route.continue();
      refused.add(call);
      const json = {
        error: 'Busy',
        code: 'BUSY',
        errors: [{ message: 'Busy', extensions: { code: 'BUSY' } }],
      };
      return route.fulfill({ status: 429, headers: { 'retry-after': '1' }, json });
    });

  const phone = await open(session.qrLink, students[0], { prepare });
  const desk = await open(`${server.url}/admin/attendance`, admin, { prepare });
  await expect(heading(phone, 'Attendance marked')).toBeVisible();
  await expect(heading(desk, 'Students (2)')).toBeVisible();
  const [download] = await Promise.all([desk.waitForEvent('download'), button(desk, 'CSV').click()]);
  expect(download.suggestedFilename()).toMatch(/^shortage-.*\.csv$/);
  expect([...refused].join()).toMatch(/^(?=.*attendanceMarkByQr)(?=.*ShortagePage)(?=.*file)/s);
});
