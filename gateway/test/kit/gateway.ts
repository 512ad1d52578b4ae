import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readConfig } from '../../src/config';
import { execute, Sql } from '../../src/db/sql';
import { createLog } from '../../src/log';
import { startGateway } from '../../src/start';
import { clientOf, succeeding } from './client';
import { atEnd, migratedDatabase, scratchFolder } from './places';
import { anonymousContext } from '../../src/domain/core/context';
import { findWrongSums, sumSettledSessions } from '../../src/domain/ledger/stored-sums';

export const PASSWORD = 'correct horse';
export const MINUTE = 60_000;
export const DAY = 86_400_000;

let serial = 0;
export const unique = (prefix) => `${prefix}${++serial}`;

export function testClock(start = '2030-05-20T09:00:00+05:30') {
  let now = Date.parse(start);
  return {
    now: () => new Date(now),
    set: (instant) => void (now = Date.parse(instant)),
    advance: (milliseconds) => void (now += milliseconds),
    in: (minutes) => new Date(now + minutes * MINUTE).toISOString(),
  };
}

function standInFrontends() {
  const folder = scratchFolder();
  const files = {
    'shell/index.html': '<title>The shell</title>',
    'shell/check-in.html': '<title>The check-in</title>',
    'shell/assets/main.0123456789.js': 'plain',
    'shell/assets/main.0123456789.js.gz': gzipSync('packed'),
    'mf-student/mf-manifest.json': '{}',
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A real gateway on loopback, with a clock that stands still until it is moved. */
export async function start({
  database = undefined,
  settings = {},
  clock = testClock(),
  prepare = undefined,
} = {}) {
  const place = database ?? (await migratedDatabase());
  const config = readConfig({ PORT: '0', PUBLIC_URL: 'https://attend.example.edu', ...place, ...settings });
  const logs = [];
  const log = createLog('info', { write: (line) => logs.push(line) });
  const gateway = await startGateway(config, { log, clock, prepare, distDir: standInFrontends() });
  function stop() {
    // Or it would wait a moment for the test's own idle connections, as it does for a proxy's.
    gateway.app.http.server.closeIdleConnections();
    return gateway.stop();
  }
  atEnd(stop);
  const url = `http://127.0.0.1:${gateway.port}`;
  const as = (token?, headers?) => clientOf(url, token, headers);
  const nobody = as();

  async function register(role, fields = {}) {
    const name = unique('Person ');
    const account = { name, email: `${unique('person')}@example.edu`, password: PASSWORD, role, ...fields };
    const { token, user } = await succeeding(nobody.post('/auth/register', account));
    return { ...as(token), ...user };
  }

  async function newClass(professor, fields = {}) {
    const input = {
      subjectName: 'Data Structures',
      subjectCode: 'CS201',
      collegeName: 'Sample College',
      autoApprove: true,
      ...fields,
    };
    return (await succeeding(professor.post('/prof/classes', input))).class;
  }

  async function enrol(taught, fields = {}) {
    const student = await register('student', fields);
    const { enrollment } = await succeeding(
      student.post('/student/classes/join', { joinCode: taught.joinCode }),
    );
    return { ...student, enrollmentId: enrollment.id };
  }

  async function newSession(professor, taught, fields = {}) {
    // A different end each time, or it would be taken for a double click.
    const times = {
      startTime: clock.in(0),
      endTime: new Date(Date.parse(clock.in(10)) + (serial++ % 900)).toISOString(),
    };
    return (await succeeding(professor.post(`/prof/classes/${taught.id}/sessions`, { ...times, ...fields })))
      .session;
  }

  return {
    ...gateway,
    stop,
    url,
    config,
    place,
    clock,
    logs,
    as,
    nobody,
    register,
    newClass,
    enrol,
    newSession,
    newAdmin: () => register('college_admin', { collegeName: unique('College ') }),
    logIn: async (email, password = PASSWORD) =>
      as((await succeeding(nobody.post('/auth/login', { email, password }))).token),
    sql: (text, values = []) =>
      execute(gateway.services.database.orm.em.fork(), new Sql(`${text} /* by the test */`, values)),

    /** What housekeeping does every quarter of an hour. */
    sumSessions: () => sumSettledSessions(anonymousContext(gateway.services)),
    wrongSums: () => findWrongSums(anonymousContext(gateway.services)),

    /** Many students at once, copied from one real registration, so that a hall does not cost a hash a head. */
    async crowd(taught, size) {
      const model = await register('student');
      const rows = await this.sql(
        `with made as (
           insert into user_account (id, created_at, role, name, email, password_hash, confirmed)
           select gen_random_uuid(), created_at, role, name || ' ' || n, n || email, password_hash, false
           from user_account, generate_series(1, ?) n where id = ? returning *
         ), tokens as (
           insert into access_token (id, created_at, user_id, hash, kind, read_only, last_used_at)
           select gen_random_uuid(), created_at, id, encode(sha256(id::text::bytea), 'hex'), 'login', false, created_at from made
         ), enrolled as (
           insert into enrollment (id, created_at, class_id, student_id, status)
           select gen_random_uuid(), created_at, ?, id, ? from made returning id, student_id
         )
         select made.id, email, enrolled.id as "enrollmentId" from made join enrolled on student_id = made.id`,
        [size, model.id, taught.id, taught.autoApprove ? 'approved' : 'pending'],
      );
      return rows.map((row) => ({ ...as(row.id), ...row }));
    },

    /** A professor, an auto-approving class, one student in it, and a running session. */
    async lecture(sessionFields = {}, professorFields = {}) {
      const professor = await register('professor', professorFields);
      const taught = await newClass(professor);
      const student = await enrol(taught);
      return { professor, taught, student, session: await newSession(professor, taught, sessionFields) };
    },
  };
}

/** One gateway for all of a file's tests. Each test makes its own people and classes. */
export function shared(options?) {
  const haazir = {};
  beforeAll(async () => void Object.assign(haazir, await start(options)));
  return haazir;
}

export const typeCode = (student, { passCode }) => student.post('/attendance/mark-code', { passCode });
export const scan = (student, { qrLink }) => student.post('/attendance/mark', { qrToken: qrLink });
export const wrongCodeFor = ({ passCode }) => ({
  passCode: String((Number(passCode) + 1) % 1e6).padStart(6, '0'),
});

export function setMarks(professor, session, students, status, reason?) {
  return professor.ask(
    `mutation ($id: ID!, $input: MarksInput!, $reason: String) { marksSet(sessionId: $id, input: $input, reason: $reason) { session { presentCount } userErrors { code } } }`,
    { id: session.id, input: { studentIds: students.map(({ id }) => id), status }, reason },
  );
}

export const refused = (status, code, error?) => ({ status, body: { code, ...(error && { error }) } });
