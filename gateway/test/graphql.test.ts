import {
  buildClientSchema,
  getIntrospectionQuery,
  isInputObjectType,
  isNonNullType,
  isObjectType,
} from 'graphql';
import { auditServer } from 'graphql-http';
import { shared } from './kit/gateway';

const haazir = shared();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(' ');

test("graphql-http's audit passes every MUST, and at least 58 checks in all", async () => {
  const fetchFn = (url, init = {}) =>
    fetch(url, { ...init, headers: { ...init.headers, 'apollo-require-preflight': 'true' } });
  const results = await auditServer({ url: `${haazir.url}/graphql`, fetchFn });
  const failed = results.filter(({ status }) => status !== 'ok').map(({ name }) => name);
  expect(failed.filter((name) => name.startsWith('MUST'))).toEqual([]);
  expect(results.length - failed.length).toBeGreaterThanOrEqual(58);
});

test('every type and field is described, and a nullable field says when it is null', async () => {
  const schema = buildClientSchema((await haazir.nobody.graphql(getIntrospectionQuery())).data);
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => !type.name.startsWith('__') && (isObjectType(type) || isInputObjectType(type)),
  );
  const lacking = types.flatMap((type) =>
    Object.values(type.getFields())
      .filter(
        ({ description, type: held }) =>
          !description || (isObjectType(type) && !isNonNullType(held) && !/null/i.test(description)),
      )
      .map(({ name }) => `${type.name}.${name}`),
  );
  expect(lacking).toEqual([]);
  expect(
    types
      .filter(({ description }) => !description)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['Mutation', 'Query', 'Subscription']);
});

test.each([
  [
    'too deep',
    `{ class(id: "x") { ${times(6, () => 'openSessions { class {')} id ${'} } '.repeat(6)} } }`,
    'levels deep',
  ],
  ['too many aliases', `{ ${times(16, (index) => `a${index}: serverTime`)} }`, '16 aliases'],
  [
    'aliases inside fragments',
    `{ ...A ...A } fragment A on Query { ${times(8, (index) => `a${index}: serverTime`)} }`,
    '16 aliases',
  ],
  ['too costly', '{ classes(first: 500) { nodes { enrollments(first: 500) { nodes { id } } } } }', 'costs'],
  [
    'too costly by a default',
    'query ($n: Int = 500) { classes(first: $n) { nodes { enrollments(first: $n) { nodes { id } } } } }',
    'costs',
  ],
  [
    'doubling fragments',
    `{ ...F0 } ${times(30, (index) => `fragment F${index} on Query { ...F${index + 1} ...F${index + 1} }`)} fragment F30 on Query { viewer { id } }`,
    'costs',
  ],
  ['too long', `{ ${'serverTime '.repeat(3000)} }`, 'tokens'],
  ['a subscription', 'subscription { classesChanged { noticedAt } }', 'WebSocket'],
])('a request that is %s is refused', async (_kind, query, reason) => {
  const { status, body } = await haazir.nobody.post('/graphql', { query });
  expect([status, body.errors[0].message]).toEqual([400, expect.stringContaining(reason)]);
});

test.each(['first: 501', 'first: 0', 'after: "nonsense"'])('the page %s is refused', async (args) => {
  expect(
    (await haazir.nobody.graphql(`{ colleges(${args}) { totalCount } }`)).errors[0].extensions.code,
  ).toBe('INVALID_INPUT');
});

test('a body over 1 MB is 413', async () => {
  expect((await haazir.nobody.post('/graphql', { query: ' '.repeat(1024 * 1024) })).status).toBe(413);
});

test('a bug is masked on both transports, with a request id that finds it in the log', async () => {
  const admin = await haazir.newAdmin();
  await haazir.sql('alter table subject rename to hidden');
  const rest = await admin.get('/admin/subjects');
  const { errors } = await admin.graphql('{ subjects { totalCount } }');
  await haazir.sql('alter table hidden rename to subject');

  expect(rest).toMatchObject({ status: 500, body: { code: 'INTERNAL' } });
  expect(errors[0].extensions.code).toBe('INTERNAL');
  expect(rest.text + JSON.stringify(errors)).not.toMatch(/relation|select/);
  for (const requestId of [rest.body.requestId, errors[0].extensions.requestId]) {
    expect(haazir.logs.map((line) => JSON.parse(line))).toContainEqual(
      expect.objectContaining({
        level: 'error',
        reqId: requestId,
        err: expect.objectContaining({ message: 'relation "subject" does not exist' }),
      }),
    );
  }
});
