import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { constants, deflateRawSync } from 'node:zlib';
import { strToU8, unzipSync, Zip, ZipDeflate } from 'fflate';
import WebSocket from 'ws';
import { PASSWORD, refused, shared, start } from './kit/gateway';
import { upload, workbook } from './kit/sheets';
import { subscribe } from './kit/subscribe';

const haazir = shared();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(' ');
const CHANGED = 'subscription { classesChanged { noticedAt } }';

/** Sends the start of a request and no more, and gives whatever the server says before it hangs up. */
function unfinished(request) {
  const socket = connect(haazir.port, '127.0.0.1');
  socket.write(request);
  return text(socket);
}

const post = (path, length, token?) =>
  `POST ${path} HTTP/1.1\r\nhost: x\r\nconnection: close\r\ncontent-type: application/json\r\n${token ? `authorization: Bearer ${token}\r\n` : ''}content-length: ${length}\r\n\r\n{`;

test('a body that is too large, or a file from someone who may not send one, is refused before it is read', async () => {
  const [admin, student] = [await haazir.newAdmin(), await haazir.register('student')];
  const answers = await Promise.all([
    unfinished(post('/graphql', 2 ** 20 + 1)),
    unfinished(post('/auth/login', 2 ** 40)),
    unfinished(post('/admin/users/import', 10 * 2 ** 20 + 1, admin.token)),
    unfinished(post('/admin/users/import', 2 ** 23)),
    unfinished(post('/admin/classes/import', 2 ** 23, student.token)),
  ]);
  expect(answers.map((answer) => answer.slice(9, 12))).toEqual(['413', '413', '413', '401', '403']);
});

test('a body that gives no length is cut off at the limit', async () => {
  const chunk = `10000\r\n${' '.repeat(0x10000)}\r\n`;
  expect(
    await unfinished(
      `POST /auth/login HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\ntransfer-encoding: chunked\r\n\r\n${chunk.repeat(16)}1\r\n `,
    ),
  ).toMatch(/^HTTP\/1.1 413/);
});

test('slow senders are sent away: after 15 seconds for headers, and a minute for a body', async () => {
  const { server } = haazir.app.http;
  const set = { headersTimeout: server.headersTimeout, requestTimeout: server.requestTimeout };
  expect(set).toEqual({ headersTimeout: 15_000, requestTimeout: 60_000 });
  Object.assign(server, { headersTimeout: 50, requestTimeout: 50 });
  const answers = await Promise.all([
    unfinished('POST /graphql HTTP/1.1\r\nhost'),
    unfinished(post('/graphql', 99)),
  ]);
  Object.assign(server, set);
  expect(answers.map((answer) => answer.slice(9, 12))).toEqual(['408', '408']);
});

test('a connection that was opened and never used does not hold up a shutdown', async () => {
  const leaving = await start();
  const unused = connect(leaving.port, '127.0.0.1');
  await once(leaving.app.http.server, 'connection');
  await leaving.stop();
  expect(await text(unused)).toBe('');
});

test('a socket that never says whose it is gets closed', async () => {
  const socket = new WebSocket(`${haazir.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
  expect((await once(socket, 'close'))[0]).toBe(4408);
});

test.each([
  ['deep', `${times(6, () => 'class { openSessions {')} id ${'} } '.repeat(6)}`, 'levels deep'],
  ['aliased', times(16, (index) => `a${index}: id`), '16 aliases'],
  [
    'costly',
    'class { enrollments(first: 500) { nodes { history(first: 500) { nodes { weight } } } } }',
    'costs',
  ],
  ['long', 'id '.repeat(3000), 'tokens'],
  ['repetitive', 'id '.repeat(500), 'more than 100 times'],
])('a %s operation is refused on the socket, as on HTTP', async (_kind, selection, cause) => {
  const { professor, session } = await haazir.lecture();
  const { refusal } = await subscribe(
    haazir,
    professor,
    `subscription { attendanceMarked(sessionId: "${session.id}") { ${selection} } }`,
  );
  const { status, body } = await professor.post('/graphql', {
    query: `{ session(id: "${session.id}") { ${selection} } }`,
  });
  expect([refusal.failure[0].message, status, body.errors[0].message]).toEqual([
    expect.stringContaining(cause),
    400,
    expect.stringContaining(cause),
  ]);
});

test('an operation nested too deeply to parse, and variables likewise, are refused', async () => {
  const nested = (open, close, depth) => open.repeat(depth) + close.repeat(depth);
  for (const body of [
    JSON.stringify({ query: nested('{a', '}', 100_000) }),
    `{"query": "query ($n: Int) { colleges(first: $n) { totalCount } }", "variables": {"n": ${nested('[', ']', 200_000)}}}`,
  ]) {
    expect((await haazir.nobody.post('/graphql', body)).status).toBe(400);
  }
});

test('a socket holds 20 subscriptions, and an account 50 sockets', async () => {
  const student = await haazir.register('student');
  const socket = student.socket();
  const feeds = Array.from({ length: 21 }, () => socket.iterate({ query: CHANGED }).next());
  await expect(Promise.race(feeds)).rejects.toMatchObject([
    { message: 'One socket may hold 20 subscriptions at most.' },
  ]);

  const others = Array.from({ length: 50 }, () => student.socket().iterate({ query: CHANGED }).next());
  await expect(Promise.race(others)).rejects.toMatchObject({ code: 1013, reason: 'Too many sockets' });
  expect((await subscribe(haazir, await haazir.register('student'), CHANGED)).refusal).toBeUndefined();
});

test('a workbook that unpacks to four gigabytes is refused, though it claims to be small', async () => {
  // One megabyte of spaces is deflated once, and the block repeated.
  const block = deflateRawSync(Buffer.alloc(2 ** 20, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  const parts = [];
  const zip = new Zip((_error, chunk) => parts.push(chunk));
  for (const [name, bytes] of Object.entries(unzipSync(await workbook([['Name', 'Email']])))) {
    const entry = name.includes('sheet1')
      ? { filename: name, compression: 8, size: 99, crc: 0 }
      : new ZipDeflate(name);
    zip.add(entry);
    if (entry.push) entry.push(bytes, true);
    else entry.ondata(null, Buffer.concat([...Array(4096).fill(block), deflateRawSync(strToU8(''))]), true);
  }
  zip.end();
  expect(await upload(await haazir.newAdmin(), '/admin/users/import', Buffer.concat(parts))).toMatchObject(
    refused(413, 'TOO_LARGE', expect.stringContaining('100 MB')),
  );
});

test.each([
  ['name', 120],
  ['code', 32],
  ['description', 1000],
])("a subject's %s may have %i characters, and no more", async (field, most) => {
  const admin = await haazir.newAdmin();
  const create = (length) =>
    admin.post('/admin/subjects', { name: 'Physics', code: 'PH1', [field]: 'x'.repeat(length) });
  expect([await create(most + 1), await create(most)]).toMatchObject([
    { status: 400, body: { field, error: expect.stringContaining(`at most ${most}`) } },
    { status: 201 },
  ]);
});

test.each([
  ['email', `${'x'.repeat(243)}@example.edu`, 254],
  ['password', 'x'.repeat(129), 128],
  ['rollNumber', 'x'.repeat(33), 32],
])("an account's %s is refused when it is too long", async (field, value, most) => {
  const account = {
    name: 'Asha Rao',
    email: 'limit@example.edu',
    password: PASSWORD,
    role: 'student',
    [field]: value,
  };
  expect((await (await haazir.newAdmin()).post('/admin/users', account)).body).toMatchObject({
    field,
    error: expect.stringContaining(`at most ${most}`),
  });
});
