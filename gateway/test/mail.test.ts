import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { failureOf, openTransport } from '../src/operations/smtp';
import { DAY, MINUTE, start } from './kit/gateway';
import { redeem } from './kit/links';
import { mailServer } from './kit/mail-server';
import { atEnd } from './kit/places';
import { importPeople } from './kit/sheets';

async function college(count, settings = {}, { address = (url) => url, ...server } = {}) {
  const smtp = await mailServer(server);
  const haazir = await start({ settings: { SMTP_URL: address(smtp.url), ...settings } });
  const admin = await haazir.newAdmin();
  await importPeople(admin, [
    ['Name', 'Email'],
    ...Array.from({ length: count }, (_, index) => [`Student ${index}`, `s${index}@example.edu`]),
  ]);
  const thenSend = async (call) => (await Promise.all([await call, haazir.courier.drain()]))[0];
  return {
    ...smtp,
    haazir,
    admin,
    invite: () => thenSend(admin.ask('mutation { activationLinksMail(filter: {}) { count } }')),
    forget: (email, caller = haazir.nobody) =>
      thenSend(caller.ask(`mutation { passwordResetRequest(email: "${email}") { userErrors { code } } }`)),
    wait: (milliseconds) => thenSend(haazir.clock.advance(milliseconds)),
    problem: async () => (await admin.ask('{ mailStatus { serverProblem } }')).serverProblem,
    works: async ({ secret }) =>
      (await haazir.nobody.ask(`{ accountLinkOwner(secret: "${secret}") { id } }`)) !== null,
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
  ).courier.drain();
  expect([inbox.length, inbox[10].to]).toEqual([14, admin.email]);
});

test('a refusal of the sender, at either step, keeps the queue for as long as it lasts, and the admin is told its words', async () => {
  const { inbox, hooks, refusing, invite, wait, status, problem } = await college(2);
  hooks.senderReply = '550 5.7.60 Client does not have permissions to send as this sender';
  await invite();
  expect(await problem()).toContain('5.7.60 Client does not have permissions');
  hooks.senderReply = undefined;
  for (const address of ['s0@example.edu', 's1@example.edu'])
    refusing.set(address, '554 5.7.1 Relay access denied');
  for (let tries = 0; tries < 20; tries++) await wait(30 * MINUTE);
  expect(await problem()).toContain('Relay access denied');
  expect((await status()).waiting).toBe(2);
  refusing.clear();
  await wait(30 * MINUTE);
  expect([inbox.length, await problem()]).toEqual([2, null]);
});

test.each([
  ['550 5.1.1 <sender@example.edu>: Recipient address rejected: User unknown', 'recipient'],
  ['550 5.4.1 Recipient address rejected: Access denied', 'recipient'],
  ['550 5.5.0 Requested action not taken: mailbox unavailable', 'recipient'],
  ['550 5.1.1 User unknown in relay recipient table', 'recipient'],
  ['452 4.2.2 Mailbox full', 'temporary'],
  ['553 5.7.1 Sender address rejected: not owned by user', 'server'],
  ['550 5.1.8 Access denied, bad outbound account', 'server'],
  ['550 5.4.5 Daily user sending limit exceeded', 'server'],
  ['550 relay not permitted', 'server'],
  ['530 Must log in first', 'server'],
])('"%s", as the answer to a recipient, is put down to the %s', (response, blame) => {
  expect(
    failureOf({ command: 'RCPT TO', response, responseCode: parseInt(response), message: response }).blame,
  ).toBe(blame);
});

test("a slow server is waited for as long as SMTP says, and a retry after no answer leaves the first mail's link working", async () => {
  expect(openTransport({ url: 'smtp://127.0.0.1' }).transporter.options).toMatchObject({
    greetingTimeout: 5 * MINUTE,
    socketTimeout: 10 * MINUTE,
  });
  const { haazir, inbox, hooks, invite, wait, works } = await college(
    1,
    {},
    { address: (url) => `${url}?socketTimeout=1500` },
  );
  hooks.beforeAccepting = () => new Promise(() => undefined);
  await invite();
  hooks.beforeAccepting = undefined;
  await wait(MINUTE);
  expect(await Promise.all(inbox.map(works))).toEqual([true, true]);
  await redeem(haazir, inbox[0].secret);
  expect(await works(inbox[1])).toBe(false);
});

test('a new mail voids the earlier link only once it has gone, and never one that the admin issued meanwhile', async () => {
  const { admin, inbox, hooks, invite, wait, works } = await college(1);
  await invite();
  hooks.senderReply = '550 5.7.1 Not allowed';
  await invite();
  expect(await works(inbox[0])).toBe(true);
  hooks.senderReply = undefined;
  await wait(MINUTE);
  expect(await Promise.all(inbox.map(works))).toEqual([false, true]);

  let slip;
  hooks.beforeAccepting = async () =>
    ([slip] = (await admin.act('activationLinksIssue', { filter: {} }, 'links { url }')).links);
  await invite();
  expect([await works({ secret: slip.url.split('#')[1] }), await works(inbox[2])]).toEqual([true, false]);
});

test.each([
  [{ SMTP_OAUTH_SCOPE: 'mail' }, { grant_type: 'client_credentials', scope: 'mail' }],
  [{ SMTP_OAUTH_REFRESH_TOKEN: 'lasting' }, { grant_type: 'refresh_token', refresh_token: 'lasting' }],
])(
  'with %j it logs in by OAuth, keeps its token, and renews one that is refused',
  async (settings, grant) => {
    const asked = [];
    let valid;
    const tokens = createServer(async (request, response) => {
      asked.push(Object.fromEntries(new URLSearchParams(await text(request))));
      response.end(
        JSON.stringify(
          valid ? { access_token: valid, expires_in: 3600 } : { error_description: 'The secret has expired' },
        ),
      );
    });
    await once(tokens.listen(0, '127.0.0.1'), 'listening');
    atEnd(() => tokens.close());
    const { haazir, inbox, invite, wait, problem } = await college(
      2,
      {
        SMTP_OAUTH_TOKEN_URL: `http://127.0.0.1:${tokens.address().port}/token`,
        SMTP_OAUTH_CLIENT_ID: 'app',
        SMTP_OAUTH_CLIENT_SECRET: 'hush&hush',
        ...settings,
      },
      {
        address: (url) => url.replace('//', '//office%40example.edu@'),
        authOptional: false,
        allowInsecureAuth: true,
        authMethods: ['XOAUTH2'],
        onAuth: ({ username, accessToken }, _session, done) =>
          done(
            null,
            username === 'office@example.edu' && accessToken === valid
              ? { user: username }
              : { data: { status: '401' } },
          ),
      },
    );
    await invite();
    expect(await problem()).toContain('The secret has expired');
    asked.length = 0;
    valid = 'first-token';
    await wait(5 * MINUTE);
    expect([inbox.length, asked]).toEqual([2, [{ client_id: 'app', client_secret: 'hush&hush', ...grant }]]);
    valid = 'second-token';
    await invite();
    expect(inbox).toHaveLength(4);
    expect(haazir.logs.join()).not.toMatch(/hush|-token/);
  },
);
