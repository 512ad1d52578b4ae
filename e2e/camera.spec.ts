import { browserSeeing, qrOf } from './kit/camera';
import { button, errorsOf, expect, heading, link, PHONE, test, typeCode } from './kit/fixtures';

const failingWith = (name) => (page) =>
  page.addInitScript(
    (error) =>
      (navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('Refused', error))),
    name,
  );

/** Lets a test hold the camera back until `releaseCamera()`, and see every track that was ever opened. */
const watchCamera = (held) => (page) =>
  page.addInitScript((holding) => {
    const real = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    const released = new Promise((release) => (holding ? (window.releaseCamera = release) : release()));
    window.tracks = [];
    navigator.mediaDevices.getUserMedia = async (constraints) => {
      window.cameraAsked = true;
      await released;
      const stream = await real(constraints);
      window.tracks.push(...stream.getTracks());
      return stream;
    };
  }, held);

const cameraAsked = (page) => expect.poll(() => page.evaluate(() => window.cameraAsked)).toBe(true);
const trackStates = (page) => () => page.evaluate(() => window.tracks.map((track) => track.readyState));

const FAULTS = {
  missing: [failingWith('NotFoundError'), 'No camera was found on this device.'],
  denied: [failingWith('NotAllowedError'), 'Failed to start camera. Please check permissions.'],
  hanging: [
    async (page) => Promise.all([page.clock.install(), watchCamera(true)(page)]),
    'The camera is not answering.',
  ],
  'on a plain HTTP page': [undefined, 'The camera works only on a secure (HTTPS) page'],
};

for (const [fault, [prepare, message]] of Object.entries(FAULTS)) {
  test(`a camera that is ${fault} gets a message with the cause, and the typed code works`, async ({
    open,
    api,
    server,
  }) => {
    const { student, session } = await api.lecture();
    const origin = prepare ? server.url : server.url.replace('127.0.0.1', 'haazir.test');
    const page = await open(`${origin}/student/scan-qr`, student, { ...PHONE, prepare });
    if (fault === 'hanging') await cameraAsked(page).then(() => page.clock.fastForward(10_000));
    await expect(page.getByRole('alert')).toContainText(message);
    await typeCode(page, session.passCode);
    await expect(heading(page, 'Attendance marked successfully!')).toBeVisible();
  });
}

test('leaving while the camera starts stops every track', async ({ open, api, server }) => {
  const page = await open(`${server.url}/student/scan-qr`, await api.register('student'), {
    prepare: watchCamera(true),
  });
  const errors = errorsOf(page);
  await cameraAsked(page);
  await link(page, 'My classes').click();
  await expect(heading(page, 'My Classes')).toBeVisible();
  await page.evaluate(() => window.releaseCamera());
  await expect.poll(trackStates(page)).toEqual(['ended']);
  expect(errors).toEqual([]);
});

test('a QR held in view for five seconds makes one request, and the camera stops after the mark', async ({
  open,
  own,
  api,
  server,
}) => {
  const { student, session } = await api.lecture();
  const held = [];
  const prepare = async (page) => {
    await watchCamera(false)(page);
    await page.route('**/graphql', (route) =>
      route.request().postData().includes('MarkByQr') ? held.push(route) : route.continue(),
    );
  };
  const page = await open(`${server.url}/student/scan-qr`, student, {
    ...PHONE,
    prepare,
    on: await browserSeeing(own, qrOf(session)),
  });
  await expect(page.getByText('Processing attendance...')).toBeVisible();
  await expect
    .poll(() => page.evaluate(() => document.querySelector('video').currentTime), { intervals: [100] })
    .toBeGreaterThan(5);
  expect(held).toHaveLength(1);
  await held[0].continue();
  await expect(page).toHaveURL(`${server.url}/student`);
  await expect(page.getByText('Attendance marked successfully!')).toBeVisible();
  await expect.poll(trackStates(page)).toEqual(['ended']);
});

test('a refused scan waits for Try Again, which restarts the camera', async ({ open, own, api, server }) => {
  const { student, session } = await api.lecture({ after: 120_000 });
  const page = await open(`${server.url}/student/scan-qr`, student, {
    ...PHONE,
    prepare: watchCamera(false),
    on: await browserSeeing(own, qrOf(session)),
  });
  await expect(page.getByRole('alert')).toContainText('This session is not open yet. It opens on');
  await server.advance(120_000);
  await button(page, 'Try Again').click();
  await expect(heading(page, 'Attendance marked successfully!')).toBeVisible();
  await expect.poll(trackStates(page)).toEqual(['ended', 'ended']);
});
