import { DAY, MINUTE, start } from './kit/gateway';
import { redeem } from './kit/links';
import { mailServer } from './kit/mail-server';
import { importPeople } from './kit/sheets';

async function college(count, settings = {}) {
  const smtp = await mailServer();
  const haazir = await start({ settings: { SMTP_URL: smtp.url, ...settings } });
  const admin = await haazir.newAdmin();
  await importPeople(admin, [
    ['Name', 'Email'],
    ...Array.from({ length: count }, (_, index) => [`Student ${index}`, `s${index}@example.edu`]),
  ]);
  const thenSend = async (call) => (await Promise.all([await call, haazir.mailer.drain()]))[0];
  return {
    ...smtp,
    haazir,
    admin,
    invite: () => thenSend(admin.ask('mutation { activationLinksMail(filter: {}) { count } }')),
    forget: (email, caller = haazir.nobody) =>
      thenSend(caller.ask(`mutation { passwordResetRequest(email: "${email}") { userErrors { code } } }`)),
    wait: (milliseconds) => thenSend(haazir.clock.advance(milliseconds)),
    status: () => admin.ask('{ mailStatus { waiting sentToday failures { email error willRetry } } }'),
  };
}

test('an import sends nothing until the admin says so, and then each person gets a link of their own', async () => {
  const { haazir, inbox, invite, wait } = await college(2);
  await wait(MINUTE);
  expect(inbox).toEqual([]);
  expect(await invite()).toEqual({ count: 2 });
  expect(inbox.map(({ to }) => to).sort()).toEqual(['s0@example.edu', 's1@example.edu']);
  for (const { to, secret } of inbox)
    expect(await (await redeem(haazir, secret)).ask('{ viewer { email } }')).toEqual({ email: to });
});

test('a reset goes to a known address alone, with the same answer, the configured host, and the name as text', async () => {
  const { haazir, inbox, forget } = await college(1);
  const { email } = await haazir.register('student', { name: 'Asha\r\nBcc: spy@example.com' });
  const forged = haazir.as(undefined, { 'x-forwarded-host': 'elsewhere.example' });
  expect(await forget('unknown@example.edu')).toEqual(await forget(email, forged));
  expect(inbox).toMatchObject([
    { to: email, raw: expect.stringContaining('https://attend.example.edu/set-password#') },
  ]);
  expect(inbox[0].raw.split('\r\n\r\n')[0]).not.toMatch(/^Bcc:/m);
  expect(await redeem(haazir, inbox[0].secret)).toBeDefined();

  for (const address of [email, 'unknown@example.edu']) {
    await Promise.all([forget(address), forget(address)]);
    expect((await forget(address)).userErrors).toEqual([{ code: 'TOO_MANY_ATTEMPTS' }]);
  }
});

test('a passing failure is retried and a final one is not, and the admin sees both', async () => {
  const { inbox, refusing, invite, wait, status } = await college(2);
  refusing.set('s0@example.edu', 451).set('s1@example.edu', 550);
  await invite();
  await wait(0);
  expect((await status()).failures.sort((one, other) => one.email.localeCompare(other.email))).toEqual([
    { email: 's0@example.edu', willRetry: true, error: expect.stringContaining('451') },
    { email: 's1@example.edu', willRetry: false, error: expect.stringContaining('550') },
  ]);
  refusing.clear();
  await wait(MINUTE - 1);
  expect(inbox).toEqual([]);
  await wait(1);
  expect(inbox).toMatchObject([{ to: 's0@example.edu' }]);
  expect(await status()).toMatchObject({ waiting: 0, sentToday: 1, failures: [{ email: 's1@example.edu' }] });
});

test('invitations keep to the daily cap, leave room for a reset, and wait in the database through a restart', async () => {
  const { haazir, admin, url, inbox, invite, forget, status } = await college(12, { MAIL_DAILY_LIMIT: '10' });
  await invite();
  expect(await status()).toMatchObject({ sentToday: 9, waiting: 3 });
  await forget(admin.email);
  await forget(admin.email);
  expect(inbox.slice(9)).toMatchObject([{ to: admin.email }]);

  await haazir.stop();
  haazir.clock.advance(DAY);
  await (
    await start({ database: haazir.place, clock: haazir.clock, settings: { SMTP_URL: url } })
  ).mailer.drain();
  expect([inbox.length, inbox[10].to]).toEqual([14, admin.email]);
});
