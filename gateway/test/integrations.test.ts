import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Webhook } from 'standardwebhooks';
import { anonymousContext } from '../src/domain/core/context';
import { forgetOldMessages } from '../src/domain/outbox/mail-queue';
import { post } from '../src/operations/post';
import { inMay, makeCollege } from './kit/college';
import { DAY, setMarks, shared, start, typeCode } from './kit/gateway';
import { scratchFolder } from './kit/places';
import { pass, receiver, RULES_OFF } from './kit/receiver';

const haazir = shared({ settings: { WEBHOOK_ALLOW_PRIVATE: 'true' } });
beforeEach(() => haazir.clock.set(inMay('20T09')));

const EVENTS = ['session.ended', 'marks.changed', 'leave.decided', 'standing.changed'];
async function hook(admin, events = EVENTS) {
  const to = await receiver();
  const { webhook, secret } = await admin.act(
    'webhookCreate',
    { input: { url: to.url, events } },
    'webhook { id } secret',
  );
  return Object.assign(to, { id: webhook.id, secret });
}
function verified(secret, { body, headers }) {
  const now = jest.spyOn(Date, 'now').mockReturnValue(1000 * headers['webhook-timestamp']);
  try {
    return new Webhook(secret).verify(body, headers);
  } finally {
    now.mockRestore();
  }
}
const deliveriesOf = async (admin) =>
  (await admin.ask('{ webhookDeliveries { nodes { id state attempts error } } }')).nodes;
const tokenOf = async (admin, scopes, days = 30) =>
  haazir.as(
    (await admin.act('serviceTokenCreate', { input: { name: 'ERP', scopes, days } }, 'secret')).secret,
  );

test("a webhook gets its own college's events, signed, with no code in them", async () => {
  const { admin, professor, taught, student, grant } = await makeCollege(haazir);
  const [erp, stranger] = [await hook(admin), await hook(await haazir.newAdmin())];
  const [asha, bala] = [await student(taught), await student(taught)];
  await admin.act('messageRulesSet', { input: { ...RULES_OFF, leastSessions: 1 } });
  await admin.act('userSetExternalId', { id: asha.id, externalId: 'E-1' });
  await admin.act('classSetExternalId', { id: taught.id, externalId: 'C-1' });
  expect(await admin.refusalOf('userSetExternalId', { id: bala.id, externalId: 'E-1' })).toBe(
    'ALREADY_EXISTS',
  );
  await pass(haazir);
  const [ended, expired] = [
    await haazir.newSession(professor, taught),
    await haazir.newSession(professor, taught),
  ];
  await typeCode(asha, ended);
  for (let twice = 0; twice < 2; twice++) await professor.post(`/prof/sessions/${ended.id}/end`);
  await haazir.courier.drain();
  expect(erp.got.map((each) => verified(erp.secret, each))).toMatchObject([
    { type: 'session.ended', data: { session: { id: ended.id }, class: { externalId: 'C-1' } } },
  ]);
  expect(erp.events()[0].data.roster).toContainEqual({
    student: expect.objectContaining({ externalId: 'E-1' }),
    outcome: 'present',
  });

  await setMarks(professor, expired, [asha], 'late');
  await pass(haazir, 1);
  await grant([asha], 'duty', '01T09', '02T09');
  await pass(haazir, 60);
  const later = erp.events().slice(1);
  expect(later.map(({ type }) => type).sort()).toEqual([
    'leave.decided',
    'marks.changed',
    'session.ended',
    'standing.changed',
    'standing.changed',
  ]);
  expect(later[0].data.marks).toMatchObject([{ student: { id: asha.id }, from: null, to: 'late' }]);
  expect(later.at(-1).data).toMatchObject({ student: { id: bala.id }, from: 'meets', to: 'below' });
  for (const secret of [
    `"${ended.passCode}"`,
    ended.qrLink.split('#')[1],
    taught.joinCode,
    erp.secret,
    'Sample"',
  ])
    expect(JSON.stringify(erp.events())).not.toContain(secret);
  expect(stranger.got).toEqual([]);
});

test('a failed delivery backs off over a day under one id, follows no redirect, and can be resent', async () => {
  const admin = await haazir.newAdmin();
  const erp = await hook(admin);
  erp.answer = () => 302;
  await admin.act('webhookTest', { id: erp.id });
  await pass(haazir);
  const counts = [];
  for (const minutes of [0.5, 1, 1, 15, 60, 180, 480, 700, 20, 1440])
    counts.push(await pass(haazir, minutes).then(() => erp.got.length));
  expect(counts).toEqual([2, 2, 3, 4, 5, 6, 7, 7, 8, 8]);
  const [{ id, ...delivery }] = await deliveriesOf(admin);
  expect(delivery).toEqual({ state: 'failed', attempts: 8, error: 'It answered 302' });

  erp.answer = () => 200;
  const { secret } = await admin.act('webhookRenewSecret', { id: erp.id }, 'secret');
  const resend = () => admin.act('webhookDeliveryResend', { id }).then(() => pass(haazir));
  await resend();
  for (const either of [secret, erp.secret]) expect(verified(either, erp.got.at(-1)).type).toBe('test');
  haazir.clock.advance(DAY);
  await resend();
  expect(() => verified(erp.secret, erp.got.at(-1))).toThrow('No matching signature');
  expect(new Set(erp.got.map(({ path, headers }) => path + headers['webhook-id']))).toEqual(
    new Set([`/${id}`]),
  );

  await forgetOldMessages({
    ...anonymousContext(haazir.services),
    clock: { now: () => new Date(+haazir.clock.now() + 31 * DAY) },
  });
  expect(await deliveriesOf(admin)).toEqual([]);
});

test('a receiver that hangs delays no other, and one that is gone is switched off', async () => {
  const { admin, lecture } = await makeCollege(haazir);
  const [dead, alive] = [await hook(admin), await hook(admin)];
  const heard = new Promise(
    (resolve) => (alive.answer = () => (alive.got.length === 2 && resolve(410), 200)),
  );
  dead.answer = () => heard;
  for (const { id } of [dead, dead, alive, alive]) await admin.act('webhookTest', { id });
  await heard;
  await lecture('06T09').then(() => haazir.courier.drain());
  await pass(haazir, 1);
  expect([dead.got.length, alive.got.length]).toEqual([1, 3]);
  expect(
    (await admin.ask('{ webhooks { id disabledAt } }')).filter(({ disabledAt }) => disabledAt),
  ).toMatchObject([{ id: dead.id }]);
});

test('without the setting, a private address is refused on saving and on connecting', async () => {
  const admin = await (await start()).newAdmin();
  const own = await receiver();
  for (const url of [
    own.url,
    own.url.replace('http', 'https'),
    own.url.replace('http://127.0.0.1', 'https://localhost'),
  ])
    expect(
      (await admin.attempt('webhookCreate', { input: { url, events: EVENTS } })).userErrors,
    ).toMatchObject([{ field: 'url' }]);

  const dns = process.getBuiltinModule('node:dns');
  const lookup = jest
    .spyOn(dns, 'lookup')
    .mockImplementation((_name, _options, done) => done(null, [{ address: '127.0.0.1', family: 4 }]));
  const url = own.url.replace('http://127.0.0.1', 'https://erp.invalid');
  expect((await post({ url, headers: {}, body: '' }, false, new AbortController().signal)).error).toMatch(
    /private/,
  );
  lookup.mockRestore();
});

test('a service token keeps to its scopes, outlives its maker, and expires or is revoked', async () => {
  const { admin, taught, student } = await makeCollege(haazir);
  await student(taught);
  const [reader, writer] = [
    await tokenOf(admin, ['attendance:read'], 1),
    await tokenOf(admin, ['people:write']),
  ];
  const sheet = Buffer.from('Name,Email\nNew Person,by.service@example.edu');
  const statuses = (caller) =>
    Promise.all(
      [
        caller.get('/admin/shortage.csv'),
        caller.post('/admin/users/import', sheet),
        caller.get('/admin/changes'),
      ].map(async (call) => (await call).status),
    );
  expect([await statuses(reader), await statuses(writer)]).toEqual([
    [200, 403, 403],
    [403, 200, 403],
  ]);
  expect((await admin.ask('{ auditEntries(first: 50) { nodes { actorName } } }')).nodes).toContainEqual({
    actorName: 'ERP (service token)',
  });
  expect(
    (
      await writer.graphql(
        'mutation { serviceTokenCreate(input: {name: "x", scopes: ["changes:read"], days: 1}) { secret } }',
      )
    ).errors[0].extensions.code,
  ).toBe('FORBIDDEN');

  haazir.clock.advance(DAY);
  const tokens = await admin.ask('{ serviceTokens { id scopes } }');
  await admin.act('serviceTokenRevoke', { id: tokens.find(({ scopes }) => scopes[0] === 'people:write').id });
  expect([await statuses(reader), await statuses(writer)].flat()).toEqual(Array(6).fill(401));
  const lasting = await tokenOf(admin, ['changes:read']);
  await haazir.sql('delete from user_account where id = ?', [admin.id]);
  expect((await lasting.get('/admin/changes')).status).toBe(200);
});

test("the docs' nightly sync keeps a true copy, deletions included", async () => {
  const { admin, professor, taught, student, lecture } = await makeCollege(haazir);
  const [asha, bala] = [await student(taught), await student(taught)];
  const [kept, dropped] = [await lecture('06T09', [asha, bala]), await lecture('07T09', [asha])];
  const erp = await tokenOf(admin, ['changes:read']);
  const file = join(scratchFolder(), 'copy.json');
  async function sync() {
    await promisify(execFile)('node', ['docs/examples/nightly-sync.mjs', file], {
      env: { ...process.env, HAAZIR_URL: haazir.url, HAAZIR_TOKEN: erp.token },
    });
    return JSON.parse(readFileSync(file, 'utf8'));
  }
  expect(Object.keys((await sync()).records.person).sort()).toEqual(
    [admin, professor, asha, bala].map(({ id }) => id).sort(),
  );

  const running = await haazir.newSession(professor, taught);
  await sync();
  await typeCode(asha, running);
  await professor.delete(`/prof/sessions/${dropped.id}`);
  await admin.delete(`/admin/users/${bala.id}`);
  await haazir.lecture();
  const { records, cursor } = await sync();
  expect(records.session).toEqual({
    [kept.id]: expect.objectContaining({ marks: { [asha.id]: 'present' } }),
    [running.id]: expect.objectContaining({ marks: { [asha.id]: 'present' } }),
  });
  expect([records.person[bala.id], Object.keys(records.enrollment), Object.keys(records.class)]).toEqual([
    undefined,
    [asha.enrollmentId],
    [taught.id],
  ]);
  expect((await erp.get(`/admin/changes?after=${cursor}`)).body).toEqual({
    changes: [],
    cursor,
    hasMore: false,
  });
  expect((await erp.get('/admin/changes?limit=1')).body).toMatchObject({ changes: [{}], hasMore: true });
  expect((await erp.get(`/admin/changes?after=${cursor}0`)).status).toBe(400);
});
