import { print } from 'graphql';
import { Client } from 'pg';
import * as admin from '../../mf-admin/generated/graphql';
import * as professor from '../../mf-professor/generated/graphql';
import * as student from '../../mf-student/generated/graphql';
import * as staff from '../../shell/staff/generated/graphql';
import { Class } from '../src/db/entities/class';
import { findByIds } from '../src/db/find-by-sql';
import { succeeding } from './kit/client';
import { inMay, makeCollege } from './kit/college';
import { shared, typeCode, unique } from './kit/gateway';
import { RULES_OFF } from './kit/receiver';
import { newCondonation, newObjection, newPublication } from './kit/term-end';

const haazir = shared();

/** A college with `size` of everything: classes, colleagues, classmates, sessions, requests and audit entries. */
async function collegeOf(size) {
  const college = await makeCollege(haazir);
  const first = await college.student(college.taught);
  let session;
  for (let n = 0; n < size; n++) {
    const [colleague, classmate] = [await college.member('professor'), await college.student(college.taught)];
    const { subject } = await succeeding(
      college.admin.post('/admin/subjects', { name: 'Physics', code: unique('PH') }),
    );
    const { class: assigned } = await succeeding(
      college.admin.post('/admin/classes', {
        subjectId: subject.id,
        professorId: colleague.id,
        autoApprove: true,
      }),
    );
    await colleague.act('coTeacherAdd', { classId: assigned.id, input: { email: college.professor.email } });
    await college.professor.act('coTeacherAdd', {
      classId: college.taught.id,
      input: { email: colleague.email },
    });
    await haazir.register('college_admin', { collegeName: college.admin.collegeName });
    await haazir.newSession(colleague, assigned);
    await college.lecture(`18T${10 + n}`, [], { of: assigned });
    const past = await college.lecture(`19T${10 + n}`);
    session = await haazir.newSession(colleague, college.taught);
    for (const each of [first, classmate]) {
      await each.post('/student/classes/join', assigned);
      await typeCode(each, session);
      await each.act('correctionRequestCreate', { sessionId: past.id, details: 'No signal' });
      await each.act('leaveRequestCreate', {
        input: { kind: 'duty', startTime: inMay(`01T${10 + n}`), endTime: inMay('02T10'), details: 'Hockey' },
      });
    }
  }
  await college.admin.act('termUpdate', {
    id: college.taught.termId,
    input: { name: 'Term', firstDay: '2030-05-13', lastDay: '2030-05-31' },
  });
  for (const { id } of (await college.admin.get('/admin/classes')).body.classes)
    await college.admin.act('slotCreate', {
      classId: id,
      input: { day: 'Monday', starts: '09:00', ends: '10:00', from: '2030-05-13' },
    });
  const [leave] = (await first.ask('{ leaveRequests { nodes { id } } }')).nodes;
  return {
    ...college,
    leave,
    publication: {
      id: await newObjection({ ...college, student: first }).then(() => newPublication(college)),
    },
    condonation: { id: await newCondonation(haazir, { ...college, student: first }) },
    ...(await succeeding(first.post(`/student/leave/${leave.id}/certificates`, Buffer.from('%PDF-')))),
    student: first,
    session,
    calendar: new URL((await first.ask('{ viewer { calendarUrl } }')).calendarUrl),
  };
}

let colleges;
beforeAll(async () => void (colleges = [await collegeOf(2), await collegeOf(12)]));

/** Fields resolve side by side, and one may find a row that another has read. A statement for each row would add ten. */
const JITTER = 3;

async function countsOf(send) {
  const counts = [];
  for (const college of colleges) {
    const spy = jest.spyOn(Client.prototype, 'query');
    await send(college);
    // Without events from earlier, and the setting-up of new connections.
    counts.push(spy.mock.calls.filter(([query]) => !/pg_notify|^set /.test(query)).length);
    spy.mockRestore();
  }
  return counts;
}

const queriesOf = (role, generated) =>
  Object.entries(generated)
    .filter(([, document]) => document.definitions?.[0].operation === 'query')
    .map(([name, document]) => [name.replace('Document', ''), role, print(document)]);

test.each([
  ...queriesOf('student', student),
  ...queriesOf('professor', professor),
  ...queriesOf('admin', admin),
  ...queriesOf('professor', staff),
])('the statements of %s do not grow with the college', async (_name, role, query) => {
  const [few, many] = await countsOf(
    async ({ taught, session, leave, publication, condonation, student: first, [role]: caller }) => {
      const rows = {
        session,
        leaveRequest: leave,
        studentRecord: first,
        publication,
        condonationLines: condonation,
      };
      const { id } = rows[/(\w+)\(id: \$id/.exec(query)?.[1]] ?? taught;
      const { errors } = await caller.graphql(query, {
        id,
        classId: taught.id,
        sessionId: session.id,
        first: 50,
        archived: false,
        started: true,
        search: 'a',
        key: session.id,
        approves: true,
        condones: true,
        asked: true,
        withTotals: true,
        withGuardians: role === 'admin',
        input: RULES_OFF,
        list: { termId: taught.termId, through: '2030-05-10' },
        withAdmins: true,
        at: inMay('02T09'),
        known: true,
        from: '2030-05-13',
        to: '2030-05-26',
        byClass: false,
        filter: {},
        termId: taught.termId,
      });
      expect(errors).toBeUndefined();
    },
  );
  expect(few).toBeGreaterThan(0);
  expect(many).toBeLessThanOrEqual(few + JITTER);
});

test('nor do those of any REST list or file', async () => {
  const paths = Object.entries((await haazir.nobody.get('/openapi.json')).body.paths).flatMap(
    // An export is read a class at a time.
    ([path, { get }]) => (get && !path.includes('export.zip') ? path : []),
  );
  expect(paths.length).toBeGreaterThan(15);
  for (const path of paths) {
    const role = { prof: 'professor', student: 'student' }[path.split('/')[1]] ?? 'admin';
    const [few, many] = await countsOf((college) =>
      succeeding(
        college[role].get(
          path.replace('{id}', college[/(certificate|publication)s/.exec(path)?.[1] ?? 'taught'].id) +
            (path === college.calendar.pathname ? college.calendar.search : ''),
        ),
      ),
    );
    expect([path, Math.max(many - few, JITTER)]).toEqual([path, JITTER]);
  }
});

test('a class that another field has read only in part is given whole', async () => {
  const em = haazir.services.database.orm.em.fork();
  const { id } = colleges[0].taught;
  await em.findOne(Class, id, { populate: false });
  expect((await findByIds(em, Class, [id])).get(id).professor.confirmed).toBe(true);
});
