import fc from 'fast-check';
import {
  buildClientSchema,
  getIntrospectionQuery,
  getNamedType,
  isInputObjectType,
  isLeafType,
} from 'graphql';
import { PASSWORD, unique } from './kit/gateway';
import { HOSTILE_TEXT, HOSTILE_VALUES, NUL } from './kit/hostile';
import { haazir, renewWorld, w } from './kit/operations/callers';
import { ROWS } from './kit/operations/rows';
import { delimited, upload, workbook } from './kit/sheets';
import { subscribe } from './kit/subscribe';
import { rounds, SEED } from './kit/thoroughness';

let schema;
let openApi;
let fingerprint;
let drawn = 0;

beforeAll(async () => {
  schema = buildClientSchema((await haazir.nobody.graphql(getIntrospectionQuery())).data);
  openApi = (await haazir.nobody.get('/openapi.json')).body;
  // A refusal is meant to leave these behind: a counted guess, a spent claim, and mail that was already on its way.
  // The feed of changes is numbered by whoever reads it.
  const tables = await haazir.sql(
    `select tablename from pg_tables where schemaname = 'public' and tablename not in ('attempt_count', 'scan_claim', 'outbox', 'account_link',
      'change_feed', 'record_change', 'unnumbered_change')`,
  );
  // A row that is written moves to a new place, which is quicker to read than the row. A function keeps its plan.
  const sums = tables.map(({ tablename }) => `(select sum(hashtid(ctid)) from ${tablename}) as ${tablename}`);
  await haazir.sql(
    `create function fingerprint() returns json language plpgsql as $$ begin return (select to_json(t) from (select ${sums}) t); end $$`,
  );
  fingerprint = async () => {
    await haazir.courier.drain();
    return haazir.sql('select fingerprint()');
  };
});

const draw = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: SEED + drawn++, numRuns });
const hostileValues = () => [
  NUL,
  ...rounds(draw(fc.constantFrom(...HOSTILE_VALUES), 1), [...HOSTILE_VALUES, ...draw(fc.jsonValue(), 5)]),
];

function withValue(object, [key, ...rest], value) {
  return { ...object, [key]: rest.length > 0 ? withValue(object?.[key], rest, value) : value };
}

/** Spoils one field at a time of an input that works. No answer may be a bug's, and a refusal may change nothing. */
async function spoil(name, access, prepare, paths, send) {
  const role = ['admin', 'professor', 'student'].find((caller) => access[caller] === 'ok') ?? 'admin';
  // The clock stands still, so earlier tests' wrong guesses would lock these callers out.
  await haazir.sql('delete from attempt_count');
  let given;
  let before;
  for (const path of paths) {
    for (const value of hostileValues()) {
      given ??= (await prepare?.(w[role])) ?? {};
      before ??= await fingerprint();
      const { refused, text } = await send(w[role], given, path, value);
      const about = `${path.join('.')} = ${JSON.stringify(value).slice(0, 60)}`;
      expect(`${about}: ${text.slice(0, 2000)}`).not.toMatch(/INTERNAL|UNAVAILABLE|UNAUTHENTICATED/);
      if (refused) expect([about, await fingerprint()]).toEqual([about, before]);
      else if (refused === false) {
        given = before = undefined;
        if (/password|Deactivate|Archive|Lock|Policy/i.test(name)) await renewWorld();
      }
    }
  }
  expect(paths.length).toBeGreaterThan(0);
}

const SHEETS = {
  users: () => [
    ['Name', 'Email', 'Roll No', 'Batch', 'Section'],
    ['Asha Rao', w.account().email, unique('F'), '2029', 'A'],
  ],
  classes: () => [
    ['Subject Code', 'Subject Name', 'Professor Email', 'Batch', 'Section', 'Roll No'],
    [unique('FZ'), 'Physics', w.professor.email, '2029', 'A', ''],
  ],
  figures: () => [
    ['Roll No', 'Subject Code', 'Held', 'Attended', 'As Of', 'Group'],
    ['F1', 'CS201', '9', '8', '1/5/2030', 'A1'],
  ],
  timetable: () => [
    ['Day', 'From', 'To', 'Subject Code', 'Section', 'Room', 'Periods'],
    ['Monday', '9:00', '10:00', 'CS201', 'A', 'LH1', '1'],
  ],
};

// First, while the database is small: it takes thousands of fingerprints in a long run.
test.each(Object.keys(SHEETS))(
  'the importer of %s survives hostile cells, and cut or damaged files',
  async (kind) => {
    const files = [];
    for (const column of SHEETS[kind]()[0].keys()) {
      for (const value of [...hostileValues(), ...rounds([], HOSTILE_TEXT)]) {
        const [header, row] = SHEETS[kind]();
        const text = delimited([
          header,
          row.with(column, typeof value === 'string' ? value : JSON.stringify(value)),
        ]);
        files.push(Buffer.from(text), Buffer.from(`\ufeff${text}`, 'utf16le'));
      }
    }
    for (const whole of [Buffer.from(delimited(SHEETS[kind]())), await workbook(SHEETS[kind]())]) {
      for (const [at, byte] of draw(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), rounds(15, 500)))
        files.push(whole.subarray(0, at), Buffer.from(whole).fill(byte, at, at + 1));
    }

    let before;
    for (const file of files) {
      before ??= await fingerprint();
      const { status, text } = await upload(w.admin, `/admin/${kind}/import`, file);
      expect([file.toString('latin1').slice(0, 200), status, text]).toEqual([
        expect.anything(),
        status >= 500 ? 400 : status,
        text,
      ]);
      if (status === 200) before = undefined;
      else expect(await fingerprint()).toEqual(before);
    }
    // Or each class that is imported next would enrol all these people, and slow every test after it.
    await renewWorld();
  },
);

const encoded = (value) =>
  encodeURIComponent(
    (typeof value === 'string' ? value : JSON.stringify(value)).slice(0, 900).toWellFormed(),
  );
const fieldsOf = (call) => {
  const [method, path] = call.split(' ');
  const { parameters, requestBody } = openApi.paths[path][method.toLowerCase()];
  return [
    ...parameters.map((parameter) => [parameter.in, parameter.name]),
    ...Object.keys(requestBody?.content['application/json']?.schema.properties ?? {}).map((name) => [
      'body',
      name,
    ]),
  ];
};

const OPERATIONS = ROWS.map(([call, field, access, prepare]) => ({ call, field, access, prepare }));

test.each(OPERATIONS.filter(({ call }) => call && !call.includes('logout')))(
  '$call survives generated input',
  async ({ call, access, prepare }) => {
    const [method, template] = call.split(' ');
    await spoil(
      call,
      access,
      prepare,
      [...fieldsOf(call), ['query', 'unknown']],
      async (caller, { id, input }, [where, name], value) => {
        const path =
          template.replace('{id}', where === 'path' ? encoded(value) : id) +
          (where === 'query' ? `?${name}=${encoded(value)}` : '');
        const { status, text } = await caller.rest(
          method,
          path,
          where === 'body' ? { ...input, [name]: value } : input,
        );
        expect(status).toBeLessThan(500);
        return { refused: status >= 400 || (method === 'GET' && undefined), text };
      },
    );
  },
);

function leavesOf(type, path) {
  const named = getNamedType(type);
  return [
    path,
    ...(isInputObjectType(named)
      ? Object.values(named.getFields()).flatMap((field) => leavesOf(field.type, [...path, field.name]))
      : []),
  ];
}

/** The field with every argument as a variable, and all its plain fields and those of its own that take arguments. */
function operationFor(row) {
  const name = /^\w+/.exec(row)[0];
  const root = [schema.getQueryType(), schema.getMutationType()].find((type) => type.getFields()[name]);
  const variables = new Map();
  const head = (field, prefix) => {
    for (const arg of field.args) variables.set(prefix + arg.name, arg.type);
    return (
      field.name +
      (field.args.length > 0 ? `(${field.args.map((arg) => `${arg.name}: $${prefix}${arg.name}`)})` : '')
    );
  };
  const field = root.getFields()[name];
  const type = getNamedType(field.type);
  const inner = isLeafType(type)
    ? []
    : Object.values(type.getFields())
        .filter(({ args }) => args.length > 0)
        .map(
          (each) =>
            `${head(each, each.name)} { ${getNamedType(each.type).name.endsWith('Connection') ? 'totalCount' : '__typename'} }`,
        );
  const selection = isLeafType(type)
    ? ''
    : `{ __typename ${root.name === 'Mutation' ? 'userErrors { code }' : inner} }`;
  const body = `${head(field, '')} ${selection}`;
  const declared = [...variables].map(([variable, held]) => `$${variable}: ${held}`);
  return {
    name,
    writes: root.name === 'Mutation',
    query: `${root.name.toLowerCase()} (${declared}) { ${body} }`,
    paths: [...variables].flatMap(([variable, held]) => leavesOf(held, [variable])),
  };
}

const UNSPOILABLE = /^(attendanceMarked|rollChanged|inboxChanged|classesChanged|accountLogOut)/;

test.each(OPERATIONS.filter(({ field }) => field && !UNSPOILABLE.test(field)))(
  '$field survives generated input',
  async ({ field, access, prepare }) => {
    const { name, writes, query, paths } = operationFor(field);
    if (paths.length === 0) return expect(field).not.toContain('$');
    await spoil(name, access, prepare, paths, async (caller, given, path, value) => {
      const all = { ...given.input, ...given };
      const variables = Object.fromEntries(
        [...field.matchAll(/(\w+): \$(\w+)/g)].map(([, arg, variable]) => [arg, all[variable]]),
      );
      const { body, text } = await caller.post('/graphql', {
        query,
        variables: withValue(variables, path, value),
      });
      expect(text).not.toContain('GRAPHQL_VALIDATION_FAILED');
      return {
        refused: Boolean(body.errors ?? body.data[name]?.userErrors?.length) || (writes ? false : undefined),
        text,
      };
    });
  },
);

test.each(HOSTILE_VALUES.map((value) => [value]))(
  'a request made of %j is refused, and is no bug',
  async (value) => {
    const query = 'query Me { viewer { id } }';
    for (const body of [
      value,
      { query: value },
      { query, variables: value },
      { query, operationName: value },
      { query, extensions: value },
    ]) {
      expect((await w.student.post('/graphql', JSON.stringify(body))).status).toBeLessThan(500);
    }
    expect((await w.student.post('/attendance/mark', JSON.stringify(value))).status).toBe(400);
    const { refusal } = await subscribe(
      haazir,
      w.professor,
      `subscription { attendanceMarked(sessionId: ${JSON.stringify(JSON.stringify(value).slice(0, 99).toWellFormed())}) { id } }`,
    );
    expect(JSON.stringify(refusal)).toMatch(/NOT_FOUND/);
  },
);

test('the fingerprint shows a change to one row', async () => {
  const before = await fingerprint();
  await haazir.sql(`update user_account set name = 'Renamed' where id = ?`, [w.student.id]);
  expect(await fingerprint()).not.toEqual(before);
});

test('after all of that, no log line is an error or holds a secret', () => {
  const log = haazir.logs.join('');
  expect(log).not.toContain('"level":"error"');
  for (const secret of [
    w.admin.token,
    w.student.token,
    PASSWORD,
    w.session.qrLink.split('#')[1],
    w.taught.joinCode,
    'argon2',
  ])
    expect(log).not.toContain(secret);
});
