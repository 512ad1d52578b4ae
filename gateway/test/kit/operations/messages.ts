import { unique } from '../gateway';
import { RULES_OFF } from '../receiver';
import { createECDH } from 'node:crypto';
import { outside, haazir, w, all, any, own, PUBLIC, SIGNED_IN, WORKING } from './callers';
import { of, input } from './inputs';

const hookInput = () => ({ url: outside.url, events: ['leave.decided'] });
async function webhook() {
  await haazir.sql('delete from webhook');
  const { id } = (await w.admin.act('webhookCreate', { input: hookInput() }, 'webhook { id }')).webhook;
  return { id, input: hookInput() };
}
async function delivery() {
  await w.admin.act('webhookTest', { id: (await webhook()).id });
  return (await w.admin.ask('{ webhookDeliveries { nodes { id } } }')).nodes[0];
}
const serviceInput = () => ({ name: 'ERP', scopes: ['changes:read'], days: 30 });
const guardianInput = () => ({
  name: 'A Parent',
  email: w.account().email,
  phone: '9876543210',
  basis: 'Consent',
});
async function guardian() {
  const studentId = (await w.newConfirmed()).id;
  const { id } = (await w.admin.act('guardianSave', { studentId, input: guardianInput() }, 'guardian { id }'))
    .guardian;
  const [{ key }] = await haazir.sql('select unsubscribe_key as key from guardian where id = ?', [id]);
  return { id, key, query: `?key=${key}` };
}
const messageRules = () => ({
  ...RULES_OFF,
  sendsStatements: true,
  guardianBasis: 'Consent',
  absenceDays: 3,
});
const subscription = () => ({
  endpoint: outside.url,
  p256dh: createECDH('prime256v1').generateKeys('base64url'),
  auth: 'a'.repeat(22),
});

export const MESSAGE_ROWS = [
  ...[
    'notices { totalCount }',
    'inbox { id }',
    'inboxChanged { id }',
    'noticeChoices { id }',
    'pushKey',
    'noticesMarkRead',
    'pushUnsubscribe',
  ].map((field) => [null, field, SIGNED_IN]),
  [
    null,
    'noticeChoicesSet(input: $input)',
    SIGNED_IN,
    input(() => ({
      quietFrom: '21:00',
      quietUntil: '06:00',
      kinds: [{ kind: 'absent', mail: true, push: true }],
    })),
  ],
  [null, 'pushSubscribe(input: $input)', SIGNED_IN, input(subscription)],
  ...[
    'messageRules { id }',
    'webhooks { id }',
    'webhookDeliveries { totalCount }',
    'serviceTokens { id }',
    'shortageLetters { totalCount }',
    'shortageLettersRecord',
  ].map((field) => [null, field, any('admin')]),
  [null, 'messagePreview(input: $input) { dailyMailLimit }', any('admin'), input(messageRules)],
  [null, 'messageRulesSet(input: $input)', any('admin'), input(messageRules)],
  [null, 'sampleStatement', all('not found', ['admin', 'otherAdmin'])],
  [
    null,
    'statementsSend',
    any('admin'),
    async () =>
      void (await Promise.all(
        [w.admin, w.otherAdmin].map((admin) => admin.act('messageRulesSet', { input: messageRules() })),
      )),
  ],
  [null, 'stationery { id }', WORKING],
  [
    null,
    'stationerySet(input: $input)',
    any('admin'),
    input(() => ({ letterhead: '1 College Road', letter: 'Dear {guardian}' })),
  ],
  ...['guardians { id }', 'guardianMessages { totalCount }'].map((field) => [
    null,
    field,
    { ...any('student'), ...any('admin') },
  ]),
  [null, 'guardianSave(studentId: $id, input: $input)', own('admin'), of('newConfirmed', guardianInput)],
  [null, 'guardianDelete(id: $id)', own('admin'), guardian],
  ['POST /unsubscribe', 'guardianUnsubscribe(key: $key)', PUBLIC, guardian],
  [null, 'webhookCreate(input: $input)', any('admin'), webhook],
  [null, 'webhookUpdate(id: $id, input: $input)', own('admin'), webhook],
  ...['webhookDelete', 'webhookRenewSecret', 'webhookTest'].map((name) => [
    null,
    `${name}(id: $id)`,
    own('admin'),
    webhook,
  ]),
  [null, 'webhookDeliveryResend(id: $id)', own('admin'), delivery],
  [null, 'serviceTokenCreate(input: $input)', any('admin'), input(serviceInput)],
  [
    null,
    'serviceTokenRevoke(id: $id)',
    own('admin'),
    async () =>
      (await w.admin.act('serviceTokenCreate', { input: serviceInput() }, 'serviceToken { id }'))
        .serviceToken,
  ],
  [
    null,
    'userSetExternalId(id: $id, externalId: $externalId)',
    own('admin'),
    of('newConfirmed', () => ({ externalId: unique('E') })),
  ],
  [
    null,
    'classSetExternalId(id: $id, externalId: $externalId)',
    own('admin'),
    of('newClass', () => ({ externalId: unique('E') })),
  ],
  ['GET /admin/changes', null, any('admin')],
];
