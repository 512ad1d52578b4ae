import {
  buildClientSchema,
  getIntrospectionQuery,
  getNamedType,
  isInputObjectType,
  isLeafType,
  isRequiredInputField,
  isRequiredArgument,
} from 'graphql';
import { shared, typeCode } from './kit/gateway';
import { rounds } from './kit/thoroughness';

const haazir = shared();
const DEPTH = rounds(5, 7);

function valueFor(type, id) {
  const named = getNamedType(type);
  if (!isInputObjectType(named)) return { Boolean: true, Int: 1 }[named.name] ?? `"${id}"`;
  return `{${Object.values(named.getFields())
    .filter(isRequiredInputField)
    .map((field) => `${field.name}: ${valueFor(field.type, id)}`)}}`;
}

/** Every path that takes no field twice. */
function* paths(type, idsFor, taken = []) {
  for (const field of Object.values(type.getFields())) {
    const step = `${type.name}.${field.name}`;
    if (taken.includes(step) || taken.length >= DEPTH) continue;
    const required = field.args
      .filter(isRequiredArgument)
      .map((arg) => `${arg.name}: ${valueFor(arg.type, idsFor(field.name))}`);
    const args = [...required, ...(field.args.some(({ name }) => name === 'first') ? ['first: 2'] : [])];
    const head = field.name + (args.length ? `(${args})` : '');
    const inner = getNamedType(field.type);
    if (isLeafType(inner)) yield { query: head };
    else yield { query: `${head} { __typename }`, deeper: paths(inner, idsFor, [...taken, step]), head };
  }
}

async function walk(caller, branches, wrap = (query) => `{ ${query} }`) {
  const answers = [];
  /** False when any of it is refused. */
  async function ask(some) {
    const query = wrap(some.map((field) => field.query).join(' '));
    let { data, errors = [] } = await caller.graphql(query);
    // What costs too much is asked for again in parts, and at last with the smallest pages.
    if (errors[0]?.extensions.code === 'TOO_LARGE' && some.length === 1)
      ({ data, errors = [] } = await caller.graphql(query.replaceAll('first: 2', 'first: 1')));
    for (const { extensions } of errors) expect(['FORBIDDEN', 'TOO_LARGE']).toContain(extensions.code);
    answers.push(JSON.stringify(data));
    return errors.length === 0;
  }
  const fields = [...branches];
  // Fields are asked for together, and by halves after a refusal, so that one hides nothing else.
  async function allowed(some) {
    if (some.length === 0 || (await ask(some))) return some;
    if (some.length === 1) return [];
    const half = some.length >> 1;
    return [...(await allowed(some.slice(0, half))), ...(await allowed(some.slice(half)))];
  }
  for (const { deeper, head } of await allowed(fields))
    if (deeper) answers.push(...(await walk(caller, deeper, (inner) => wrap(`${head} { ${inner} }`))));
  return answers;
}

test("no path through the graph gives a student a code, or anything of a classmate's", async () => {
  const { collegeId } = await haazir.newAdmin();
  const { professor, taught, session } = await haazir.lecture({}, { collegeId });
  const student = await haazir.enrol(taught, { collegeId });
  const classmate = await haazir.enrol(taught, { collegeId, name: 'Classmate Name' });
  await typeCode(student, session);
  await typeCode(classmate, session);
  const awaited = await haazir.newClass(professor, { autoApprove: false });
  await student.post('/student/classes/join', { joinCode: awaited.joinCode });

  await professor.act('lectureAdd', {
    classId: taught.id,
    input: { day: '2030-05-20', starts: '09:00', ends: '10:00' },
  });
  const schema = buildClientSchema((await student.graphql(getIntrospectionQuery())).data);
  const idsFor = (field) => (field === 'session' ? session.id : taught.id);
  const seen = (await walk(student, paths(schema.getQueryType(), idsFor))).join('\n');

  for (const reached of [session.id, awaited.id, professor.name, student.email])
    expect(seen).toContain(reached);
  const secrets = [
    `"${session.passCode}"`,
    session.qrLink.split('#')[1],
    'data:image',
    taught.joinCode,
    awaited.joinCode,
  ];
  for (const hidden of [...secrets, classmate.id, classmate.name, classmate.email, classmate.enrollmentId])
    expect(seen).not.toContain(hidden);
}, 180_000);
