import { audit } from './kit/audit';
import { button, errorsOf, expect, fill, heading, link, logIn, PHONE, test, typeCode } from './kit/fixtures';

test.use({ serviceWorkers: 'allow' });

const marked = (page) => expect(heading(page, 'Attendance marked')).toBeVisible();

async function twoStudents(api) {
  const scene = await api.lecture();
  return { ...scene, second: await api.enrol(scene.taught, { name: 'Bala Nair' }) };
}

test('Back marks nobody who did not scan, and shows nobody the tick of another', async ({ open, api }) => {
  const { student, second, taught, session } = await twoStudents(api);
  const page = await open(session.qrLink, student, PHONE);
  await marked(page);
  expect(new URL(page.url()).hash).toBe('');
  await link(page, 'Go to My Classes').click();
  await button(page, 'Logout').click();
  await logIn(page, second);
  await expect(heading(page, 'My Classes')).toBeVisible();
  while (!page.url().endsWith('/c')) await page.goBack();
  await expect(heading(page, 'No scan to mark')).toBeVisible();
  await page.reload();
  await expect(heading(page, 'No scan to mark')).toBeVisible();
  expect(await api.attended(second, taught)).toBe(0);

  await page.goto(session.qrLink);
  await marked(page);
  await expect(page.getByText('Bala Nair')).toBeVisible();
});

test('a page restored from the back-forward cache, or left in another tab, follows who is logged in now', async ({
  open,
  api,
  server,
}) => {
  const { student, second, taught, session } = await twoStudents(api);
  const page = await open(session.qrLink, student, PHONE);
  await marked(page);
  const other = await page.context().newPage();
  await other.goto(session.qrLink);
  await marked(other);
  await page.evaluate(({ token, user }) => {
    dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }));
    Object.assign(localStorage, { user: JSON.stringify(user), token });
    dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
  }, second);
  for (const tab of [page, other]) await expect(heading(tab, 'No scan to mark')).toBeVisible();
  await other.goto(`${server.url}/c`);
  await expect(heading(other, 'No scan to mark')).toBeVisible();
  expect(await api.attended(second, taught)).toBe(0);
});

test("a scan on a phone that was last someone else's is asked about, by name and class", async ({
  open,
  api,
  server,
}) => {
  const { student, second, taught, session } = await twoStudents(api);
  const page = await open(`${server.url}/student`, student, PHONE);
  await button(page, 'Logout').click();
  await page.goto(session.qrLink);
  await link(page, 'Login').click();
  await logIn(page, second);
  await expect(page.getByText('Mark Bala Nair present in Data Structures?')).toBeVisible();
  await audit(page);
  await page.reload();
  await expect(heading(page, 'Is this your scan?')).toBeVisible();
  expect(await api.attended(second, taught)).toBe(0);
  await button(page, 'Mark Me Present').click();
  await marked(page);
});

test('a scan that is no longer fresh is asked about, and one that has expired says so', async ({
  open,
  api,
  server,
}) => {
  const { student, second, taught, session } = await twoStudents(api);
  const [stale, expired] = [
    await open(session.qrLink, undefined, PHONE),
    await open(session.qrLink, undefined, PHONE),
  ];
  for (const page of [stale, expired]) await link(page, 'Login').click();
  await server.advance(5 * 60_000);
  await logIn(stale, student);
  await button(stale, 'Discard the Scan').click();
  await expect(heading(stale, 'Scan discarded')).toBeVisible();
  await stale.reload();
  await expect(heading(stale, 'No scan to mark')).toBeVisible();
  await server.advance(11 * 60_000);
  await logIn(expired, second);
  await expect(expired.getByText('The scan for Data Structures expired after 15 minutes')).toBeVisible();
  expect([await api.attended(student, taught), await api.attended(second, taught)]).toEqual([0, 0]);
});

test('a logout leaves no toast, return address or scan, and made offline is sent when the network returns', async ({
  open,
  api,
  server,
}) => {
  const { student, second, session } = await twoStudents(api);
  const elsewhere = await api.lecture();
  const page = await open(elsewhere.session.qrLink, student, PHONE);
  await expect(button(page, 'Join and Mark Attendance')).toBeVisible();
  await page.goto(`${server.url}/student/scan-qr`);
  await typeCode(page, session.passCode);
  await expect(page.getByText(/A scan for .* is waiting/)).toBeVisible();
  await expect(page.getByText('Attendance marked successfully!')).toBeVisible();
  await page.route('**/auth/logout', (route) => route.abort());
  await button(page, 'Logout').click();
  await expect(heading(page, 'Login')).toBeVisible();
  expect(await page.getByText(/Attendance marked|Not marked/).count()).toBe(0);
  const isValid = () =>
    api.call('GET', '/student/classes', student).then(
      () => true,
      () => false,
    );
  expect(await isValid()).toBe(true);
  await page.unroute('**/auth/logout');
  await page.context().setOffline(true);
  await page.context().setOffline(false);
  await expect.poll(isValid).toBe(false);
  await expect
    .poll(() => page.evaluate(() => Object.keys(localStorage).sort()))
    .toEqual(['haazir.device', 'haazir.lastUser']);

  await logIn(page, second);
  await expect(heading(page, 'My Classes')).toBeVisible();
  await page.goto(`${server.url}/student/requests`);
  await button(page, 'Logout').click();
  await logIn(page, student);
  await expect(page).toHaveURL(`${server.url}/student`);
});

test('a refused scan keeps the one that waits for a login', async ({ open, api, server }) => {
  const { student, session } = await api.lecture();
  const page = await open(session.qrLink, undefined, PHONE);
  await expect(link(page, 'Login')).toBeVisible();
  await page.goto(`${server.url}/c#${'x'.repeat(24)}`);
  await expect(page.getByText('Your earlier scan for Data Structures is still waiting.')).toBeVisible();
  await page.goto(`${server.url}/login`);
  await logIn(page, student);
  await marked(page);
});

test('a scan for another class says that it replaces the one that waited', async ({ open, api }) => {
  const [first, second] = [await api.lecture(), await api.lecture({}, { subjectName: 'Optics' })];
  const page = await open(first.session.qrLink, undefined, PHONE);
  await expect(link(page, 'Login')).toBeVisible();
  await page.goto(second.session.qrLink);
  await expect(page.getByText('It replaces the earlier scan for Data Structures')).toBeVisible();
});

test('a saved scan turns into its tick by itself', async ({ open, api }) => {
  const { professor, student, session } = await api.lecture({}, { autoApprove: false });
  const page = await open(session.qrLink, student, { prepare: (fresh) => fresh.clock.install() });
  await expect(heading(page, 'Scan saved')).toBeVisible();
  await api.call('POST', `/prof/enrollments/${student.enrollment.id}/approve`, professor, {});
  await page.clock.runFor(15_000);
  await marked(page);
});

test('a wrong code leads to Join, and joining by code uses the scan that waits', async ({ open, api }) => {
  const { taught, session } = await api.lecture();
  const newcomer = await api.register('student');
  const page = await open(session.qrLink, newcomer, { viewport: { width: 360, height: 740 } });
  await link(page, 'Go to My Classes').click();
  await link(page, 'Mark Attendance').click();
  const { y, height } = await button(page, 'Submit Code').boundingBox();
  expect(y + height).toBeLessThan((await page.getByRole('navigation', { name: 'Main' }).boundingBox()).y);
  await typeCode(page, session.passCode);
  await link(page, 'Join a Class').click();
  await fill(page, { 'Join Code': taught.joinCode });
  await button(page, 'Join Class').click();
  await expect(page.getByText('Your scan has counted')).toBeVisible();
  await expect(page.getByText('1/1 sessions')).toBeVisible();
});

test('after a reload the page says what has become of a pending scan, and the dashboard explains a rejection', async ({
  open,
  api,
}) => {
  const { professor, student, taught, session } = await api.lecture({}, { autoApprove: false });
  const second = await api.enrol(taught);
  const [approved, rejected] = [
    await open(session.qrLink, student, PHONE),
    await open(session.qrLink, second, PHONE),
  ];
  for (const page of [approved, rejected]) await expect(heading(page, 'Scan saved')).toBeVisible();
  await rejected.reload();
  await expect(heading(rejected, 'Scan saved')).toBeVisible();
  await api.call('POST', `/prof/enrollments/${student.enrollment.id}/approve`, professor, {});
  await api.call('POST', `/prof/enrollments/${second.enrollment.id}/reject`, professor, {});
  for (const page of [approved, rejected]) await page.reload();
  await marked(approved);
  await expect(rejected.getByText('Your professor rejected your request to join')).toBeVisible();
  await link(rejected, 'Go to My Classes').click();
  await expect(
    rejected.getByText(/Your request to join Data Structures .* was rejected .* 1 scan/),
  ).toBeVisible();
});

test('a typed code that waits for approval leads to the dashboard once it has counted', async ({
  open,
  api,
  server,
}) => {
  const { professor, student, session } = await api.lecture({}, { autoApprove: false });
  const page = await open(`${server.url}/student/scan-qr`, student, PHONE);
  await typeCode(page, session.passCode);
  await expect(page.getByText('is still pending')).toBeVisible();
  await api.call('POST', `/prof/enrollments/${student.enrollment.id}/approve`, professor, {});
  await expect(page.getByText('1/1 sessions')).toBeVisible();
});

for (const [fault, answer] of Object.entries({
  fails: (route) => route.abort(),
  'is a sign-in page': (route) => route.fulfill({ body: '<h1>Campus Wi-Fi</h1>' }),
})) {
  test(`the check-in page recovers when a request for its configuration ${fault}`, async ({ open, api }) => {
    const { student, session } = await api.lecture();
    await marked(
      await open(session.qrLink, student, {
        prepare: (page) => page.route('**/config.json', answer, { times: 2 }),
      }),
    );
  });
}

test('a college that makes its own accounts is offered no Register, and its student sees their roll number', async ({
  open,
  api,
  server,
}) => {
  const { admin, professor, taught, students } = await api.college(['Asha Rao']);
  await api.act(admin, 'collegePolicyUpdate(input: { selfRegistration: false })');
  const page = await open((await api.newSession(professor, taught)).qrLink, undefined, PHONE);
  await expect(link(page, 'Login')).toBeVisible();
  await expect(link(page, 'Register')).toBeHidden();
  await link(page, 'Login').click();
  await logIn(page, students[0]);
  await marked(page);
  await page.goto(server.url);
  await expect(link(page, 'Dashboard')).toBeVisible();
  await expect(link(page, 'Login')).toBeHidden();
  await page.goto(`${server.url}/account`);
  await expect(page.getByText('R1', { exact: true })).toBeVisible();
});

test('a phone with only what iOS 14 has can log in, mark, and use a dialog', async ({ open, api }) => {
  const { professor, taught, students } = await api.college(['Asha Rao']);
  const prepare = (page) =>
    page.addInitScript(() => {
      for (const [owner, names] of [
        [Object, 'hasOwn groupBy'],
        [Array.prototype, 'at findLast findLastIndex toSorted toReversed toSpliced with'],
        [String.prototype, 'at'],
        [HTMLDialogElement.prototype, 'show showModal close open'],
        [URL, 'canParse parse'],
        [AbortSignal, 'timeout any'],
        [window, 'structuredClone FinalizationRegistry WeakRef TransformStream HTMLDialogElement'],
      ])
        for (const name of names.split(' ')) delete owner[name];
    });
  const page = await open((await api.newSession(professor, taught)).qrLink, undefined, { ...PHONE, prepare });
  const errors = errorsOf(page);
  await link(page, 'Login').click();
  await logIn(page, students[0]);
  await marked(page);
  await link(page, 'Go to My Classes').click();
  await link(page, 'View History').click();
  await expect(heading(page, 'Through the Term')).toBeVisible();
  await link(page, 'Requests').click();
  await button(page, 'Ask for Leave').click();
  await fill(page, { Reason: 'Fever' });
  await button(page, 'Send Request').click();
  await expect(page.getByText('“Fever”')).toBeVisible();
  await expect(heading(page, 'Ask for Leave')).toBeHidden();
  expect(errors).toEqual([]);
});

test('anything older is told so, and is not marked behind its back', async ({ open, api, server }) => {
  const { student, taught, session } = await api.lecture();
  const prepare = (page) => page.addInitScript(() => delete Promise.any);
  const page = await open(`${server.url}/old-browser.html`, student, { ...PHONE, prepare });
  for (const url of [session.qrLink, `${server.url}/login`]) {
    await page.goto(url, { waitUntil: 'commit' });
    await expect(heading(page, 'This browser is too old for Haazir')).toBeVisible();
  }
  expect(await api.attended(student, taught)).toBe(0);
});
