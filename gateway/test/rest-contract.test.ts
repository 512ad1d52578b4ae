import Ajv from 'ajv/dist/2020';
import { PASSWORD, shared } from './kit/gateway';
import { makeWorld } from './kit/world';
import { newCondonation, newPublication } from './kit/term-end';

const haazir = shared();
let w;
let openApi;
beforeAll(async () => {
  w = await makeWorld(haazir);
  await w.newSubject();
  const account = { ...w.account(), role: 'professor' };
  const { id } = (await w.admin.post('/admin/users', account)).body.user;
  await w.admin.act('dutyGrant', { input: { userId: id, kind: 'office' } });
  w.clerk = haazir.as((await haazir.nobody.post('/auth/login', account)).body.token);
  openApi = (await haazir.nobody.get('/openapi.json')).body;
});

const text = expect.any(String);
const ids = { id: text, _id: text };
const instant = '2030-05-20T03:30:00.000Z';
const figures = { attendedSessions: 1, totalSessions: 1, percentage: 100 };
const heading = { subjectName: text, subjectCode: text, collegeName: 'Sample College' };
const ownClass = {
  ...ids,
  ...heading,
  autoApprove: expect.any(Boolean),
  joinCode: expect.stringMatching(/^[A-Z\d]{8}$/),
  createdAt: instant,
};
const user = { ...ids, name: text, email: text, role: text, createdAt: instant };
const subject = { ...ids, name: 'Physics', code: text, description: 'Waves', credits: 4 };
const openSession = {
  ...ids,
  startTime: text,
  endTime: text,
  state: 'open',
  passCode: expect.stringMatching(/^\d{6}$/),
  qrImageBase64: expect.stringMatching(/^data:image\/png;base64,/),
};
const having = (fields) => expect.arrayContaining([expect.objectContaining(fields)]);
const done = { message: text };

const PDF = Buffer.from('%PDF-1.4 sample');
async function newLeave() {
  const input = {
    kind: 'medical',
    startTime: '2030-05-01T00:00Z',
    endTime: '2030-05-02T00:00Z',
    details: 'Fever',
  };
  return (await w.student.act('leaveRequestCreate', { input }, 'leaveRequest { id }')).leaveRequest.id;
}

// call: [caller, status, what it must answer, and the id and body to send]
const CALLS = {
  'POST /auth/login': [
    'nobody',
    200,
    { token: text, user: { ...user, role: 'college_admin', collegeName: text } },
    () => [null, { email: w.admin.email, password: PASSWORD }],
  ],
  'GET /auth/colleges': ['nobody', 200, { colleges: having({ ...ids, name: text }) }],
  'POST /auth/register': [
    'nobody',
    201,
    { token: text, user: { ...user, collegeName: text } },
    () => [null, { ...w.account(), collegeName: '', collegeId: w.collegeId }],
  ],
  'POST /auth/logout': ['otherProfessor', 200, done],
  'GET /prof/classes': ['professor', 200, { classes: having(ownClass) }],
  'POST /prof/classes': ['professor', 201, { class: ownClass }, () => [null, w.classInput]],
  'PUT /prof/classes/{id}': [
    'professor',
    200,
    { class: { ...ownClass, subjectName: 'Algorithms', autoApprove: false } },
    async () => [(await w.newClass()).id, w.classInput],
  ],
  'GET /prof/classes/{id}/enrollments': [
    'professor',
    200,
    {
      class: ownClass,
      enrollments: having({
        ...ids,
        status: 'approved',
        createdAt: instant,
        enrollmentDate: instant,
        student: { ...ids, name: text, email: text, rollNumber: null, collegeName: text },
        attendance: figures,
      }),
    },
    () => [w.taught.id],
  ],
  'GET /prof/classes/{id}/sessions': ['professor', 200, { sessions: [openSession] }, () => [w.taught.id]],
  'GET /prof/classes/{id}/all-sessions': ['professor', 200, { sessions: [openSession] }, () => [w.taught.id]],
  'POST /prof/classes/{id}/sessions': [
    'professor',
    201,
    { session: openSession },
    async () => [(await w.newClass()).id, w.times()],
  ],
  'POST /prof/enrollments/{id}/approve': [
    'professor',
    200,
    { enrollment: { status: 'approved' } },
    async () => [(await w.request()).enrollmentId],
  ],
  'POST /prof/enrollments/{id}/reject': [
    'professor',
    200,
    done,
    async () => [(await w.request()).enrollmentId],
  ],
  'POST /prof/sessions/{id}/end': [
    'professor',
    200,
    { session: { state: 'ended', passCode: null } },
    async () => [(await w.newSession()).id],
  ],
  'PUT /prof/sessions/{id}': [
    'professor',
    200,
    { session: { description: 'Lab', startTime: '2030-05-20T04:00:00.000Z' } },
    async () => [(await w.newSession()).id, { ...w.times(), description: 'Lab' }],
  ],
  'DELETE /prof/sessions/{id}': ['professor', 200, done, async () => [(await w.newSession()).id]],
  'GET /prof/classes/{id}/attendance': [
    'professor',
    200,
    {
      class: heading,
      dateRange: { from: null, to: null },
      summary: having({
        student: expect.objectContaining({ ...ids, name: text, email: text }),
        statistics: expect.objectContaining(figures),
      }),
    },
    () => [w.taught.id],
  ],
  'GET /prof/classes/{id}/export.csv': [
    'professor',
    200,
    /^\uFEFFRoll Number,Name,.*,1,1,100\r\n/s,
    () => [w.taught.id],
  ],
  'GET /student/classes': [
    'student',
    200,
    { classes: [{ ...ids, ...heading, attendance: figures, enrollmentDate: instant }] },
  ],
  'POST /student/classes/join': [
    'otherStudent',
    201,
    {
      message: 'Enrollment request sent. Waiting for professor approval.',
      enrollment: { status: 'pending' },
    },
    () => [null, { joinCode: w.taught.joinCode }],
  ],
  'POST /attendance/mark': [
    'student',
    200,
    { alreadyMarked: true, markedAt: instant },
    () => [null, { qrToken: w.session.qrLink }],
  ],
  'POST /attendance/mark-code': [
    'student',
    200,
    { alreadyMarked: true, markedAt: instant },
    () => [null, { passCode: w.session.passCode }],
  ],
  'GET /student/classes/{id}/attendance': [
    'student',
    200,
    {
      class: heading,
      statistics: figures,
      attendanceHistory: [
        {
          sessionId: text,
          startTime: instant,
          endTime: text,
          attended: true,
          markedAt: instant,
          state: 'open',
        },
      ],
    },
    () => [w.taught.id],
  ],
  'GET /admin/dashboard': [
    'otherAdmin',
    200,
    { stats: { totalProfessors: 0, totalStudents: 0, totalClasses: 0, totalSubjects: 0, totalSessions: 0 } },
  ],
  'GET /admin/subjects': ['admin', 200, { subjects: having(subject) }],
  'POST /admin/subjects': ['admin', 201, { subject }, () => [null, w.subjectInput()]],
  'PUT /admin/subjects/{id}': [
    'admin',
    200,
    { subject: { ...subject, credits: 2 } },
    async () => [(await w.newSubject())._id, { ...w.subjectInput(), credits: 2 }],
  ],
  'DELETE /admin/subjects/{id}': ['admin', 200, done, async () => [(await w.newSubject())._id]],
  'GET /admin/classes': [
    'admin',
    200,
    {
      classes: having({
        ...ownClass,
        subjectId: null,
        professorId: text,
        professorName: text,
        professorEmail: text,
        totalEnrollments: expect.any(Number),
        totalSessions: 1,
        enrolledStudents: having({ ...ids, name: text, email: text, ...figures }),
      }),
    },
  ],
  'POST /admin/classes': [
    'admin',
    201,
    {
      class: {
        ...ids,
        subjectId: text,
        subjectName: 'Physics',
        autoApprove: true,
        totalEnrollments: 0,
        enrolledStudents: [],
      },
    },
    async () => [
      null,
      { subjectId: (await w.newSubject())._id, professorId: w.professor._id, autoApprove: true },
    ],
  ],
  'PUT /admin/classes/{id}': [
    'admin',
    200,
    { class: { autoApprove: false } },
    async () => [(await w.newClass())._id, { autoApprove: false }],
  ],
  'DELETE /admin/classes/{id}': ['admin', 200, done, async () => [(await w.newClass())._id]],
  'GET /admin/users': ['admin', 200, { users: having({ ...user, role: 'professor' }) }],
  'POST /admin/users': ['admin', 201, { user: { ...user, confirmed: true } }, () => [null, w.account()]],
  'POST /admin/figures/import': [
    'admin',
    200,
    { rows: [{ line: 2, outcome: 'skipped', reason: text }] },
    () => [undefined, w.figureSheet()],
  ],
  'GET /prof/classes/{id}/register.csv': [
    'professor',
    200,
    /Roll Number,Name,Email,.20 May 2030/,
    () => [w.taught.id],
  ],
  'GET /prof/classes/{id}/register.xlsx': ['professor', 200, /^PK/, () => [w.taught.id]],
  'GET /admin/classes/{id}/register.csv': [
    'admin',
    200,
    /Roll Number,Name,Email,.20 May 2030/,
    () => [w.taught.id],
  ],
  'GET /admin/classes/{id}/register.xlsx': ['admin', 200, /^PK/, () => [w.taught.id]],
  'GET /admin/shortage.csv': ['admin', 200, /Percentage,Standing/],
  'GET /admin/shortage.xlsx': ['admin', 200, /^PK/],
  ...Object.fromEntries(
    ['users', 'classes', 'figures', 'timetable', 'duties'].map((kind) => [
      `GET /admin/${kind}/import/template.xlsx`,
      ['admin', 200, /^PK/],
    ]),
  ),
  'POST /admin/timetable/import': [
    'admin',
    200,
    { rows: [{ line: 2, outcome: 'skipped', reason: text }], matches: [{ text: 'NONE1' }] },
    () => [undefined, w.timetableSheet()],
  ],
  'GET /calendar.ics': [
    'nobody',
    200,
    /^BEGIN:VCALENDAR\r\n/,
    async () => [
      null,
      undefined,
      new URL((await w.student.ask('{ viewer { calendarUrl } }')).calendarUrl).search,
    ],
  ],
  'POST /admin/classes/import': [
    'admin',
    200,
    { rows: [{ line: 2, outcome: 'created', reason: text }] },
    () => [undefined, w.classSheet()],
  ],
  'POST /admin/users/import': [
    'admin',
    200,
    {
      rows: [
        {
          line: 2,
          name: text,
          email: text,
          rollNumber: null,
          role: 'student',
          outcome: 'created',
          reason: null,
        },
      ],
    },
    () => [null, w.peopleSheet()],
  ],
  'POST /admin/users/activation-links.csv': [
    'admin',
    200,
    /^\uFEFFRoll Number,Name,Email,.*Link,Expires\r\n/,
    () => [null, {}],
  ],
  'DELETE /admin/users/{id}': ['admin', 200, done, async () => [(await w.newMember())._id]],
  'POST /admin/duties/import': [
    'admin',
    200,
    { rows: [{ line: 2, outcome: 'skipped', duty: 'Exams', reason: text }] },
    () => [null, Buffer.from('Email,Duty\nnobody@example.edu,Exams')],
  ],
  'POST /student/leave/{id}/certificates': [
    'student',
    201,
    { certificate: { ...ids, name: 'certificate.pdf', size: PDF.length } },
    async () => [await newLeave(), PDF],
  ],
  'GET /certificates/{id}': [
    'student',
    200,
    /^%PDF/,
    async () => [
      (await w.student.post(`/student/leave/${await newLeave()}/certificates`, PDF)).body.certificate.id,
    ],
  ],
  'POST /student/condonations/{id}/certificates': [
    'student',
    201,
    { certificate: { ...ids, name: 'certificate.pdf' } },
    async () => [await newCondonation(haazir, w), PDF],
  ],
  'GET /admin/changes': [
    'admin',
    200,
    {
      changes: expect.arrayContaining([expect.objectContaining({ type: 'class', deleted: false })]),
      cursor: text,
    },
  ],
  'POST /unsubscribe': [
    'nobody',
    200,
    done,
    async () => {
      await w.admin.act('guardianSave', {
        studentId: (await w.newConfirmed()).id,
        input: { name: 'A Parent', phone: '9876543210' },
      });
      const [{ key }] = await haazir.sql('select unsubscribe_key as key from guardian');
      return [null, 'List-Unsubscribe=One-Click', `?key=${key}`];
    },
  ],
  'GET /admin/publications/{id}.csv': [
    'admin',
    200,
    /^\uFEFFRoll Number,Name,Email,.*Eligibility,Internal Marks,Remarks\r\n/,
    async () => [await newPublication(w)],
  ],
  'GET /admin/publications/{id}.xlsx': ['admin', 200, /^PK/, async () => [await newPublication(w)]],
  'GET /admin/eligibility.csv': ['admin', 200, /^\uFEFFRoll Number,.*,Eligibility,/],
  'GET /admin/monthly.csv': ['admin', 200, /^\uFEFFRoll Number,.*,May 2030 Attended,/],
  ...Object.fromEntries(
    ['eligibility.xlsx', 'monthly.xlsx', 'sections.xlsx', 'export.zip'].map((file) => [
      `GET /admin/${file}`,
      ['admin', 200, /^PK/],
    ]),
  ),
  'GET /student/export.zip': ['student', 200, /^PK/],
};
for (const [call, [, ...answer]] of Object.entries(CALLS))
  if (/ \/admin\/.*(import|\.csv|\.xlsx)/.test(call) && !call.includes('duties'))
    CALLS[call.replace('/admin', '/office')] = ['clerk', ...answer];

const ajv = new Ajv({ strict: false, validateFormats: false });
const faultsIn = (value, { content }) =>
  ajv.validate(content['application/json'].schema, value) ? [] : ajv.errors;

test('every path of the OpenAPI document has a case here, and no other has', () => {
  const documented = Object.entries(openApi.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(Object.keys(CALLS).sort()).toEqual(documented.sort());
});

test.each(Object.keys(CALLS))(
  '%s answers with the documented fields, and fits the OpenAPI document',
  async (call) => {
    const [caller, status, expected, request] = CALLS[call];
    const [method, path] = call.split(' ');
    const [id, body, query = ''] = (await request?.()) ?? [];
    const answer = await (w[caller] ?? haazir.nobody).rest(method, path.replace('{id}', id) + query, body);
    const { responses, requestBody } = openApi.paths[path][method.toLowerCase()];

    expect(answer.status).toBe(status);
    expect(answer.headers.get('cache-control')).toBe('no-store');
    expect(Object.keys(responses[status].content).map((type) => type.split(';')[0])).toContain(
      answer.headers.get('content-type').split(';')[0],
    );
    if (expected instanceof RegExp) return expect(answer.text).toMatch(expected);
    expect(answer.body).toMatchObject(expected);
    expect(faultsIn(answer.body, responses[status])).toEqual([]);
    expect(answer.text).not.toMatch(/argon2|passwordHash|secret/);
    expect(body === undefined).toBe(requestBody === undefined);
  },
);

test('a refusal fits the OpenAPI document, and names its field', async () => {
  const { body } = await w.professor.post('/prof/classes', {});
  expect(body).toEqual({ error: 'Subject name is required', code: 'INVALID_INPUT', field: 'subjectName' });
  expect(faultsIn(body, openApi.components.responses.Failure)).toEqual([]);
});

test('a call with no payload takes an empty body under any content type', async () => {
  for (const type of ['application/json', 'text/plain', 'application/x-www-form-urlencoded']) {
    const { id } = await w.newSession();
    expect(
      (await w.professor.rest('POST', `/prof/sessions/${id}/end`, '', { 'content-type': type })).status,
    ).toBe(200);
    expect(
      (await w.professor.rest('DELETE', `/prof/sessions/${id}`, undefined, { 'content-type': type })).status,
    ).toBe(200);
  }
});

test('empty optional fields are absent, unknown ones are ignored, and credits may be text', async () => {
  const post = async (fields) =>
    (await w.admin.post('/admin/subjects', { ...w.subjectInput(), ...fields })).body.subject;
  expect(await post({ description: '', credits: null, id: 'mine', colour: 'red' })).toMatchObject({
    description: null,
    credits: 3,
  });
  expect(await post({ credits: '5' })).toMatchObject({ credits: 5 });
});

test.each([
  ['{"subjectName":', 400, 'The request body is not valid JSON.'],
  ['[]', 400, 'The request body must be a JSON object.'],
  [
    JSON.stringify({ subjectName: 'x'.repeat(1024 * 1024) }),
    413,
    'The request is too large: the limit is 1 MB.',
  ],
])('a body that cannot be read is refused with its cause (%#)', async (body, status, error) => {
  expect(await w.professor.post('/prof/classes', body)).toMatchObject({ status, body: { error } });
});

test.each(['42', 'undefined', "' or 1=1", '%00', 'x'.repeat(500)])(
  'a malformed id is not found (%#)',
  async (id) => {
    expect((await w.professor.get(`/prof/classes/${id}/enrollments`)).status).toBe(404);
  },
);
