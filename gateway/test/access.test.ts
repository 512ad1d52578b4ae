import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { addDutyHolders, addedByDuty, DUTY_HOLDERS } from './kit/duties';
import { all, CALLERS, haazir, w } from './kit/operations/callers';
import { ROWS } from './kit/operations/rows';
import { subscribe } from './kit/subscribe';
import { setTripwire } from './kit/tripwire';
import { SERVICE_SCOPES } from '@haazir/schema';

const OUTCOMES = { UNAUTHENTICATED: 'unauthenticated', FORBIDDEN: 'forbidden', NOT_FOUND: 'not found' };
const STATUSES = { UNAUTHENTICATED: 401, FORBIDDEN: 403, NOT_FOUND: 404, NOT_ENROLLED: 403, WRONG_CODE: 400 };
const nameOf = (field) => /^\w+/.exec(field)[0];

let schema;
let waiting;
beforeAll(async () => {
  await setTripwire(haazir);
  schema = buildClientSchema((await haazir.nobody.graphql(getIntrospectionQuery())).data);
  waiting = await w.waitingAdmin();
  await addDutyHolders(haazir, w);
});
const rootTypes = () => [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];

async function overRest(caller, call, { id, query = '', input: body }) {
  const [method, path] = call.split(' ');
  const answer = await caller.rest(method, path.replace('{id}', id) + query, body);
  if (answer.status < 300) return 'ok';
  expect(answer.status).toBe(STATUSES[answer.body.code]);
  return answer.body.code;
}

async function overGraphql(caller, field, given) {
  const root = rootTypes().find((type) => type.getFields()[nameOf(field)]);
  const kind = root.name.toLowerCase();
  if (kind === 'subscription') {
    const { refusal } = await subscribe(
      haazir,
      caller,
      `subscription { ${field.replace('$id', `"${given.id}"`)} }`,
    );
    return refusal?.failure?.code === 4403 ? 'UNAUTHENTICATED' : (refusal?.errors[0].extensions.code ?? 'ok');
  }
  const { args } = root.getFields()[nameOf(field)];
  const declared = [...field.matchAll(/(\w+): (\$\w+)/g)].map(
    ([, arg, variable]) => `${variable}: ${args.find(({ name }) => name === arg).type}`,
  );
  const query = `${kind} ${declared.length ? `(${declared})` : ''} { ${field} ${kind === 'mutation' ? '{ userErrors { code } }' : ''} }`;
  const { data, errors } = await caller.graphql(query, { ...given.input, ...given });
  const value = data?.[nameOf(field)];
  return (
    errors?.[0].extensions.code ?? (value === null ? 'NOT_FOUND' : (value.userErrors?.[0]?.code ?? 'ok'))
  );
}

async function outcomesOf(operation, send, prepare) {
  const outcomes = {};
  let given;
  for (const name of [...CALLERS, ...DUTY_HOLDERS]) {
    let caller = name === 'nobody' ? haazir.nobody : name === 'waitingAdmin' ? waiting : w[name];
    if (/logout$/i.test(operation) && caller.email) caller = await haazir.logIn(caller.email);
    given ??= (await prepare?.(caller)) ?? {};
    const code = await send(caller, operation, given);
    // A refusal leaves the input fit for the next caller, unless it was made for this one.
    if (code === 'ok' || prepare?.length) given = undefined;
    if (operation.startsWith('accountChangePassword') && caller.email)
      Object.assign(caller, await haazir.logIn(caller.email));
    outcomes[name] = OUTCOMES[code] ?? code;
  }
  return outcomes;
}

function expected(operation, named) {
  const byRole = { ...all('forbidden', CALLERS), nobody: 'unauthenticated', ...named };
  return { ...byRole, ...all(byRole.otherProfessor, DUTY_HOLDERS), ...addedByDuty(operation) };
}
const rowsWith = (column) => ROWS.filter((row) => row[column]).map((row) => [row[column], row[2], row[3]]);

test('every REST call and every GraphQL operation has a row', async () => {
  const { paths } = (await haazir.nobody.get('/openapi.json')).body;
  const calls = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(
    rowsWith(0)
      .map(([call]) => call)
      .sort(),
  ).toEqual(calls.sort());
  expect(
    rowsWith(1)
      .map(([field]) => nameOf(field))
      .sort(),
  ).toEqual(
    rootTypes()
      .flatMap((type) => Object.keys(type.getFields()))
      .sort(),
  );
});

test.each(rowsWith(0))('%s answers each kind of caller as it should', async (call, named, prepare) => {
  expect(await outcomesOf(call, overRest, prepare)).toEqual(expected(call, named));
});

test.each(rowsWith(1))('%s answers each kind of caller as it should', async (field, named, prepare) => {
  expect(await outcomesOf(field, overGraphql, prepare)).toEqual(expected(nameOf(field), named));
});

test('a service token with every scope makes only the changes that they name', async () => {
  const input = { name: 'All', scopes: Object.keys(SERVICE_SCOPES), days: 1 };
  const service = haazir.as((await w.admin.act('serviceTokenCreate', { input }, 'secret')).secret);
  const allowed = [];
  for (const [field, named, prepare] of rowsWith(1).filter(
    ([each, { nobody }]) => !nobody && schema.getMutationType().getFields()[nameOf(each)],
  )) {
    const code = await overGraphql(service, field, (await prepare?.(w[Object.keys(named)[0]])) ?? {});
    if (code !== 'FORBIDDEN') allowed.push(`${nameOf(field)}${code === 'ok' ? '' : ` ${code}`}`);
  }
  expect(allowed.sort()).toEqual(
    `bellsDelete bellsSave calendarDaySet calendarPatternSet classAddStudents classAssign classSetAutoApprove classSetExternalId
    classSetPractical classSplit enrollmentRemove guardianDelete guardianSave slotCreate slotEnd slotUpdate subjectCreate subjectUpdate
    timetableMatchSet userCreate userSetExternalId userSetTeaching usersConfirm usersDeactivate usersReactivate`.split(
      /\s+/,
    ),
  );
}, 120_000);
