import { randomUUID } from 'node:crypto';
import { TOTP } from 'otpauth';
import { startProvider } from '../gateway/test/kit/provider';
import { freePort } from '../harness/programs';
import { apiOf, PASSWORD } from './kit/api';
import { audit } from './kit/audit';
import { button, errorsOf, expect, fill, heading, link, logIn, PHONE, test } from './kit/fixtures';

test.use({ serviceWorkers: 'allow' });

test("an imported student scans, signs in with the college's account, and is marked; the doctor checks the provider", async ({
  open,
  own,
}) => {
  const PORT = String(await freePort());
  const provider = await startProvider(`http://127.0.0.1:${PORT}`);
  own.atEnd(provider.stop);
  const server = await own.gateway({ ...provider.settings, PORT });
  const api = apiOf(server);
  const { admin, professor, taught } = await api.college([]);
  const email = `${randomUUID()}@example.edu`;
  await fetch(`${server.url}/admin/users/import`, {
    method: 'POST',
    headers: { authorization: `Bearer ${admin.token}` },
    body: `Roll No,Name,Email\nR1,Asha Rao,${email}`,
  });
  await api.act(admin, `classAddStudents(id: "${taught.id}", input: {rollNumbers: ["R1"]})`);

  const page = await open((await api.newSession(professor, taught)).qrLink, undefined, PHONE);
  const addresses = [];
  page.on('request', (request) => addresses.push(request.url()));
  await link(page, 'Login').click();
  provider.isDown = true;
  await button(page, 'Sign in with Sample ID').click();
  await expect(page.getByText('cannot be reached just now')).toBeVisible();
  await audit(page);
  Object.assign(provider, { isDown: false, person: { sub: 'asha', email: 'unknown@example.edu' } });
  await button(page, 'Sign in with Sample ID').click();
  await expect(page.getByText("Ask your college's office to add you")).toBeVisible();
  provider.person.email = email;
  await button(page, 'Sign in with Sample ID').click();
  await expect(heading(page, 'Attendance marked')).toBeVisible();
  expect(addresses.join()).not.toContain(await page.evaluate(() => localStorage.getItem('token')));

  const doctor = async (more = {}) => (await own.run(['doctor'], { ...server.settings, ...more })).stdout;
  expect(await doctor()).toMatch(/ok +Sign-in/);
  expect(await doctor({ OIDC_CLIENT_SECRET: 'old' })).toMatch(/FAILED +Sign-in/);
  expect((await own.run(['untie-sso', email], server.settings)).stdout).toContain('is logged out everywhere');
  expect((await own.run(['reset-second-factor', email], server.settings)).stdout).toContain(
    'has no second factor',
  );
});

test('an admin adds a passkey and requires a factor; a head is led through adding an app, and then logs in with it', async ({
  open,
  api,
  server,
}) => {
  const { admin, member } = await api.college([]);
  const head = await member('professor');
  await api.act(admin, `dutyGrant(input: {userId: "${head.user.id}", kind: head, department: "CSE"})`);
  const url = server.url.replace('127.0.0.1', 'localhost');
  const desk = await open(`${url}/account`, admin);
  const errors = errorsOf(desk);
  const devtools = await desk.context().newCDPSession(desk);
  await devtools.send('WebAuthn.enable');
  await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  await desk.getByLabel('New Password').fill('password1');
  await expect(desk.getByText('Many people use this one.')).toBeVisible();
  await button(desk, 'Add a Passkey').click();
  await expect(heading(desk, 'Your Recovery Codes')).toBeVisible();
  await audit(desk);
  await button(desk, 'I Have Saved Them').click();
  await button(desk, 'Logout').click();
  await logIn(desk, admin);
  await desk.getByRole('dialog').getByRole('button', { name: 'Use a Passkey' }).click();
  await button(desk, 'Logout').click();
  await button(desk, 'Use a Passkey').click();
  await link(desk, 'College').click();
  await desk.getByLabel('Admins and duty holders need a second factor').check();
  await button(desk, 'Save Sign-in Rules').click();
  await expect(desk.getByText('Saved.')).toBeVisible();
  expect(errors).toEqual([]);

  const phone = await open(`${url}/office`, head, PHONE);
  await expect(heading(phone, 'Protect Your Account')).toBeVisible();
  await button(phone, 'Add an Authenticator App').click();
  const uri = await link(phone, 'open it there').getAttribute('href');
  const app = new TOTP({ secret: new URL(uri).searchParams.get('secret') });
  await audit(phone);
  await fill(phone, { Code: app.generate({ timestamp: server.now() }) });
  await button(phone, 'Add').click();
  await button(phone, 'I Have Saved Them').click();
  await expect(heading(phone, 'Today')).toBeVisible();
  await button(phone, 'Logout').click();
  await logIn(phone, head);
  await fill(phone, { Code: app.generate({ timestamp: server.now() + 30_000 }) });
  await audit(phone);
  await button(phone, 'Continue').click();
  await expect(phone).toHaveTitle('Professor Dashboard');
});

test('a student whose browser has cleared its storage scans as the same person and device, but not after a logout', async ({
  open,
  api,
  server,
}) => {
  const { student, session } = await api.lecture();
  const page = await open(`${server.url}/student`, student, PHONE);
  const stored = (key) => page.evaluate((name) => localStorage.getItem(name), key);
  async function wipeAndOpen(address) {
    await page.goto(`${server.url}/healthz`);
    await page.evaluate(() => localStorage.clear());
    await page.goto(address);
  }
  await expect.poll(() => stored('haazir.restorable')).toBe('1');
  const device = await stored('haazir.device');
  await wipeAndOpen(session.qrLink);
  await expect(heading(page, 'Attendance marked')).toBeVisible();
  expect(await stored('haazir.device')).toBe(device);
  await wipeAndOpen(`${server.url}/student`);
  await page.route('**/auth/logout', (route) => route.abort());
  await button(page, 'Logout').click();
  await wipeAndOpen(`${server.url}/student`);
  await expect(heading(page, 'Login')).toBeVisible();
});

test("a founder who connects keeps their password, and a sign-in over a stranger's login ends the stranger's", async ({
  open,
  own,
}) => {
  const PORT = String(await freePort());
  const provider = await startProvider(`http://127.0.0.1:${PORT}`);
  own.atEnd(provider.stop);
  const server = await own.gateway({ ...provider.settings, PORT });
  const api = apiOf(server);
  const logsIn = ({ user }) =>
    api.call('POST', '/auth/login', undefined, { ...user, password: PASSWORD }).then(
      () => true,
      () => false,
    );
  const [founder, stranger] = [
    await api.register('college_admin', { collegeName: 'Sample College' }),
    await api.register('student'),
  ];

  provider.person = { sub: 'founder', email: founder.user.email };
  const desk = await open(`${server.url}/login?sso=unavailable`);
  await logIn(desk, founder);
  await desk.getByRole('link', { name: /Sample Person/ }).click();
  await button(desk, 'Connect').click();
  await expect(desk.getByText('You can sign in with Sample ID.')).toBeVisible();

  provider.person = { sub: 'owner', email: stranger.user.email, name: 'Nila Das' };
  const phone = await open(`${server.url}/auth/sso`, stranger, PHONE);
  await expect(phone.getByText('so that it is yours alone')).toBeVisible();
  await expect(heading(phone, 'My Classes')).toBeVisible();
  await expect(phone.getByRole('link', { name: /Nila Das/ })).toBeVisible();
  expect([await logsIn(founder), await logsIn(stranger)]).toEqual([true, false]);
});
