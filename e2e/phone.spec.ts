import { PASSWORD } from './kit/api';
import { audit } from './kit/audit';
import { browserSeeing, qrOf } from './kit/camera';
import { button, errorsOf, expect, fill, heading, link, logIn, PHONE, test, typeCode } from './kit/fixtures';

test.use({ serviceWorkers: 'allow' });

const marked = (page) => expect(heading(page, 'Attendance marked')).toBeVisible();

test("the QR's link marks with under 20 kB and no React, and the app then loads behind it", async ({
  open,
  api,
}) => {
  const { student, session } = await api.lecture();
  const requests = [];
  const prepare = async (page) => {
    // With its timers held, what the page fetches is what it needed for the mark.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(1000);
    page.on('request', (request) => requests.push(request));
  };
  const page = await open(session.qrLink, student, { ...PHONE, prepare });
  await marked(page);
  await expect(page.getByText('Data Structures')).toBeVisible();

  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
  console.log(`The check-in page took ${bytes} bytes in ${requests.length} requests.`);
  expect(bytes).toBeGreaterThan(2000);
  expect(bytes).toBeLessThanOrEqual(20_000);

  await Promise.all([page.waitForRequest(/mf-student\/assets\//), page.clock.resume()]);
  await link(page, 'Go to My Classes').click();
  await expect(page.getByText('1/1 sessions')).toBeVisible();
});

test('a signed-out student who mistypes the password, and is in 90 seconds after a rotating scan, is marked without scanning again', async ({
  open,
  api,
  server,
}) => {
  const { student, session } = await api.lecture({ rotating: true });
  const page = await open(session.qrLink, undefined, PHONE);
  const errors = errorsOf(page);
  await expect(heading(page, 'Not marked yet')).toBeVisible();
  await expect(page.getByText('type the 6 digits')).toBeVisible();
  await audit(page);
  await link(page, 'Login').click();
  await logIn(page, student, 'not the password');
  await expect(page.getByText('Incorrect email or password.')).toBeVisible();
  await expect(page.getByText('Not marked yet.')).toBeVisible();
  await server.advance(90_000);
  await logIn(page, student);
  await marked(page);
  await audit(page);
  await page.reload();
  await marked(page);
  expect(errors).toEqual([]);
});

test("on the first day, one scan registers a newcomer in the class's college, enrols them and marks them", async ({
  open,
  api,
  server,
}) => {
  await api.register('college_admin', { collegeName: 'Another College' });
  const admin = await api.register('college_admin', { collegeName: 'First Day College' });
  const professor = await api.register('professor', { collegeId: admin.user.collegeId });
  const session = await api.newSession(professor, await api.newClass(professor), { rotating: true });
  const page = await open(session.qrLink, undefined, PHONE);
  await link(page, 'Register').click();
  await expect(page.getByRole('option', { name: 'Another College' })).toBeAttached();
  await expect(page.getByLabel('College')).toHaveValue(admin.user.collegeId);
  await server.advance(120_000);
  await fill(page, {
    'Full Name': 'New Comer',
    Email: `new${session.id}@example.edu`,
    Password: PASSWORD,
    'Confirm Password': PASSWORD,
  });
  await button(page, 'Create Account').click();
  await button(page, 'Join and Mark Attendance').click();
  await marked(page);
  expect((await api.call('GET', '/admin/users', admin)).users.map(({ name }) => name)).toContain('New Comer');
});

test('the in-app scanner offers to join too', async ({ open, own, api, server }) => {
  const { session } = await api.lecture();
  const page = await open(`${server.url}/student/scan-qr`, await api.register('student'), {
    ...PHONE,
    on: await browserSeeing(own, qrOf(session)),
  });
  await button(page, 'Join and Mark Attendance').click();
  await expect(heading(page, 'Attendance marked successfully!')).toBeVisible();
});

test('a QR 80 pixels wide in a 1080-pixel feed is read', async ({ open, own, api, server }) => {
  const { student, session } = await api.lecture();
  // The picture has 41 modules across, of which the QR is 33.
  const on = await browserSeeing(own, qrOf(session), {
    width: 1920,
    height: 1080,
    side: (80 / 1.05) * (41 / 33),
  });
  const page = await open(`${server.url}/student/scan-qr`, student, { ...PHONE, on });
  await expect(page.getByText('Attendance marked successfully!')).toBeVisible();
});

test('zoom and a camera switch are offered where the device has them', async ({ open, api, server }) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const { mediaDevices } = navigator;
      const real = mediaDevices.getUserMedia.bind(mediaDevices);
      mediaDevices.enumerateDevices = async () =>
        ['wide', 'tele'].map((deviceId) => ({ kind: 'videoinput', deviceId }));
      mediaDevices.getUserMedia = ({ video }) => real({ video: Boolean((window.asked = video)) });
      MediaStreamTrack.prototype.getCapabilities = () => ({ zoom: { min: 1, max: 8, step: 1 } });
      MediaStreamTrack.prototype.applyConstraints = async ({ advanced }) => void (window.zoomed = advanced);
    });
  const page = await open(`${server.url}/student/scan-qr`, await api.register('student'), {
    ...PHONE,
    prepare,
  });
  await page.getByLabel('Zoom').fill('4');
  expect(await page.evaluate(() => window.zoomed)).toEqual([{ zoom: 4 }]);
  await button(page, 'Switch Camera').click();
  await expect.poll(() => page.evaluate(() => window.asked.deviceId)).toEqual({ exact: 'wide' });
});

for (const way of ['link', 'typed code']) {
  test(`on a flaky network the ${way} retries by itself, and shows success only once the server has confirmed it`, async ({
    open,
    api,
    server,
  }) => {
    const { student, session } = await api.lecture();
    let broken = true;
    const prepare = (page) =>
      page.route('**/graphql', (route) =>
        broken && route.request().postData().includes('attendanceMarkBy') ? route.abort() : route.continue(),
      );
    const page = await open(way === 'link' ? session.qrLink : `${server.url}/student/scan-qr`, student, {
      ...PHONE,
      prepare,
    });
    if (way !== 'link') await typeCode(page, session.passCode);
    await expect(page.getByText('No answer yet. Trying again...')).toBeVisible();
    await expect(page.getByText('Attendance marked')).toBeHidden();
    broken = false;
    await expect(page.getByText('Attendance marked').first()).toBeVisible();
  });
}

test('the app can be added to the home screen', async ({ open, server }) => {
  const page = await open(`${server.url}/login`);
  const { errors, manifest } = await (await page.context().newCDPSession(page)).send('Page.getAppManifest');
  expect([errors, manifest.display, manifest.startUrl]).toEqual([
    [],
    'kStandalone',
    `${server.url}/dashboard`,
  ]);
  for (const { url, sizes } of manifest.icons) {
    const width = (await (await page.request.get(url)).body()).readUInt32BE(16);
    expect(sizes).toBe(`${width}x${width}`);
  }
  expect(manifest.icons.map(({ sizes }) => sizes)).toEqual(['192x192', '512x512']);
});
