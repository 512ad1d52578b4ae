// Every operation, with who may call it and an input that works. Importing this starts a gateway for the file.
import { PASSWORD, shared, typeCode, unique } from './gateway';
import { linkFor } from './links';
import { mailServer } from './mail-server';
import { addAuthenticator } from './second-factors';
import { makeWorld } from './world';
import { receiver, RULES_OFF } from './receiver';
import { createECDH } from 'node:crypto';
import { newCondonation, newObjection, newPublication } from './term-end';

const options = { settings: { WEBHOOK_ALLOW_PRIVATE: 'true' } };
let outside;
beforeAll(async () => {
  outside = await receiver();
  Object.assign(options.settings, { SMTP_URL: (await mailServer()).url, PUSH_ORIGINS: outside.url });
});
export const haazir = shared(options);
export let w;
export const renewWorld = async () => void (w = await makeWorld(haazir));
beforeAll(renewWorld);

export const CALLERS = [
  'nobody',
  'student',
  'otherStudent',
  'professor',
  'otherProfessor',
  'coTeacher',
  'admin',
  'otherAdmin',
  'waitingAdmin',
];

/** What each caller gets. Whoever is not named is forbidden, or unauthenticated if they are nobody. */
export const all = (outcome, callers) => Object.fromEntries(callers.map((caller) => [caller, outcome]));
const other = (role) => `other${role[0].toUpperCase()}${role.slice(1)}`;
const any = (role) => all('ok', [role, other(role), ...(role === 'professor' ? ['coTeacher'] : [])]);
const own = (role, outsider = 'not found') => ({ ...any(role), [other(role)]: outsider });
const STAFF = { ...own('professor'), ...own('admin') };
const LEADS = { ...STAFF, coTeacher: 'forbidden' };
const PUBLIC = all('ok', CALLERS);
const SIGNED_IN = all('ok', CALLERS.slice(1));
const WORKING = { ...any('student'), ...any('professor'), ...any('admin') };

async function closedTerm() {
  const { id } = await w.newTerm();
  await w.admin.act('termClose', { id });
  return { id, reason: 'By order' };
}
const nextTerm = async () => ({
  ...w.termInput(),
  firstDay: '2041-01-01',
  lastDay: '2041-04-30',
  previousTermId: (await w.newTerm()).id,
  copyClasses: true,
  cohorts: [{ from: { section: 'A' }, to: { section: 'B' } }],
});
const taught = () => ({ id: w.taught.id });
const running = () => ({ id: w.session.id });
const request = async () => ({ id: (await w.request()).enrollmentId });
const of = (make, input?) => async () => ({ id: (await w[make]()).id, input: input?.() });
const input = (make) => async () => ({ input: await make() });
const assignment = async () => ({ subjectId: (await w.newSubject()).id, professorId: w.professor.id });
const claim = async () => ({
  claim: (
    await haazir.nobody.ask(
      `mutation { scanClaimCreate(qrToken: "${w.session.qrLink}") { scanClaim { secret } } }`,
    )
  ).scanClaim.secret,
});
const link = async () => ({ secret: await linkFor(w.admin, await w.newConfirmed()), password: PASSWORD });
const oneMember = async () => ({ filter: { ids: [(await w.newMember()).id] } });
const oneClass = async () => ({ filter: { ids: [(await w.newClass()).id] } });
async function groupedClass() {
  const { id } = await w.newClass();
  await w.admin.post('/admin/users', { ...w.account(), group: 'G1' });
  await w.admin.act('classAddStudents', { id, input: { group: 'G1' } });
  return { id };
}
async function colleague() {
  const { id } = await w.waitingAdmin();
  await w.admin.act('userConfirm', { id });
  return { id, active: false };
}
async function movable() {
  const { enrollmentId } = await haazir.enrol(await w.newClass());
  return { id: enrollmentId, classId: (await w.newClass()).id };
}
async function leaveRequest() {
  await haazir.sql('delete from leave_request');
  return {
    ...(await w.student.act('leaveRequestCreate', { input: w.leave() }, 'leaveRequest { id }')).leaveRequest,
    approve: true,
  };
}
async function approvedLeave() {
  const request = await leaveRequest();
  await w.admin.act('leaveRequestDecide', request);
  return { id: request.id, endTime: haazir.clock.in(-5500) };
}
async function ended() {
  const { id } = await w.newSession();
  await w.professor.act('sessionEnd', { id });
  return { id, startTime: haazir.clock.in(-120) };
}
const missed = async () => ({
  id: (await haazir.newSession(w.professor, w.taught)).id,
  details: 'No signal',
});
async function correctionRequest() {
  const { id: sessionId, details } = await missed();
  const made = await w.student.act(
    'correctionRequestCreate',
    { sessionId, details },
    'correctionRequest { id }',
  );

  return { ...made.correctionRequest, approve: true };
}
const roll = async () => ({ input: w.rollInput((await w.newClass()).id) });
async function rollRequest() {
  const { input } = await roll();
  await w.professor.act('rollSubmit', { input });
  await haazir.sql(`update roll_call set state = 'pending' where id = ?`, [input.key]);
  return { id: input.key, approve: true };
}
async function disagreement() {
  const taught = await w.newClass();
  const student = await haazir.enrol(taught);
  const session = await haazir.newSession(w.professor, taught);
  await typeCode(student, session);
  await w.professor.act('rollSubmit', { input: w.rollInput(taught.id, [student.id]) });
  const { nodes } = await w.professor.ask(
    `{ rollDisagreements(sessionId: "${session.id}") { nodes { id } } }`,
  );
  return { ...nodes[0], followRoll: true };
}
const PDF = Buffer.from('%PDF-1.4 sample');
async function certificate() {
  const { id } = await leaveRequest();
  return (await w.student.post(`/student/leave/${id}/certificates`, PDF)).body.certificate;
}
const ownStudent = (given?) => () => ({ id: w.student.id, input: given });
async function followUp() {
  const input = { text: 'Rang home' };
  return (await w.admin.act('followUpAdd', { studentId: w.student.id, input }, 'followUp { id }')).followUp;
}
const newStaff = async () =>
  (await w.admin.post('/admin/users', { ...w.account(), role: 'professor' })).body.user;
const dutyInput = async () => ({ userId: (await newStaff()).id, kind: 'exams' });
async function changeRequest() {
  const { id } = await ended();
  const [request] = await haazir.sql(
    `insert into change_request (id, created_at, class_id, asked_by_id, kind, input, summary, state, reaches)
     select gen_random_uuid(), created_at, class_id, taken_by_id, 'session.periods', ?, 'Periods', 'pending', start_time from attendance_session where id = ? returning id`,
    [JSON.stringify({ id, periods: 2 }), id],
  );
  return { ...request, approve: true };
}
const ofTerm = (more) => async () => ({ id: (await w.newTerm()).id, input: more });
async function slot() {
  const input = w.slotInput();
  return {
    ...(await w.admin.act('slotCreate', { classId: (await w.newClass()).id, input }, 'slot { id }')).slot,
    input,
  };
}
async function bells() {
  await haazir.sql('delete from bells');
  return {
    ...(await w.admin.act('bellsSave', { input: w.bellsInput() }, 'bells { id }')).bells,
    input: w.bellsInput(),
  };
}
async function coveredLecture() {
  const [{ id }, { id: classId }] = [await w.newLecture(), await w.newClass()];
  await haazir.sql(
    `insert into lecture_change (lecture_id, class_id, day, revision, cover_id) select ?, class_id, first_day, 1, ? from slot where series_id = ?`,
    [id, w.professor.id, id.slice(0, 36)],
  );
  return { id, classId };
}
const LATER = { day: '2030-05-22', starts: '11:00', ends: '12:00' };
const ownToken = async (caller) => {
  // An account may hold only so many.
  await haazir.sql(`delete from access_token where kind = 'api'`);
  const { data } = await caller.graphql(
    'mutation { apiTokenCreate(input: {name: "x", readOnly: true}) { apiToken { id } } }',
  );
  return { id: data?.apiTokenCreate.apiToken.id ?? 'none' };
};

async function strangersFactor() {
  const stranger = await haazir.register('student');
  await addAuthenticator(haazir, stranger);
  return (await stranger.ask('{ accountSecurity { secondFactors { id } } }')).secondFactors[0];
}
const studentsOtherLogin = async () =>
  (await (await haazir.logIn(w.student.email)).ask('{ logins { id } }'))[0];

// [the REST call, the GraphQL field, who gets what, the id and input that both are given]
export const ROWS = [
  [
    'POST /auth/login',
    'accountLogIn(input: $input)',
    PUBLIC,
    input(() => ({ email: w.student.email, password: PASSWORD })),
  ],
  ['POST /auth/register', 'accountRegister(input: $input)', PUBLIC, input(() => w.account())],
  ['GET /auth/colleges', 'colleges { totalCount }', PUBLIC],
  [null, 'serverTime', PUBLIC],
  [null, 'soleCollege { collegeName }', PUBLIC],
  ['POST /auth/logout', 'accountLogOut', SIGNED_IN],
  [null, 'viewer { id }', SIGNED_IN],
  [null, 'apiTokens { id }', WORKING],
  [null, 'apiTokenCreate(input: $input)', WORKING, input(() => ({ name: 'Reports', readOnly: true }))],
  [null, 'apiTokenRevoke(id: $id)', WORKING, ownToken],
  [null, 'accountSecurity { hasPassword }', SIGNED_IN],
  [null, 'logins { id }', SIGNED_IN],
  [null, 'viewerMustAddSecondFactor', PUBLIC],
  [null, 'accountVerify(currentPassword: $password)', SIGNED_IN, input(() => ({ password: PASSWORD }))],
  [null, 'passkeyRequest', PUBLIC],
  [null, 'passkeyBegin', SIGNED_IN],
  [null, 'authenticatorBegin', SIGNED_IN],
  // These callers keep to passwords, so each is let in and then refused. second-factor.test.ts has the successes.
  [
    null,
    'accountLogInByPasskey(passkey: $passkey)',
    all('WRONG_CREDENTIALS', CALLERS),
    input(() => ({ passkey: '{"id":"x"}' })),
  ],
  [
    null,
    'passkeyAdd(passkey: $passkey)',
    all('WRONG_CREDENTIALS', CALLERS.slice(1)),
    input(() => ({ passkey: '{}' })),
  ],
  [
    null,
    'authenticatorAdd(key: $key, code: $code)',
    all('WRONG_CREDENTIALS', CALLERS.slice(1)),
    input(() => ({ key: 'A'.repeat(32), code: '1' })),
  ],
  [null, 'recoveryCodesRenew', all('CONFLICT', CALLERS.slice(1))],
  [null, 'secondFactorRemove(id: $id)', all('not found', CALLERS.slice(1)), strangersFactor],
  [null, 'loginEnd(id: $id)', { ...all('not found', CALLERS.slice(1)), student: 'ok' }, studentsOtherLogin],
  [null, 'signInRules { id }', any('admin')],
  [
    null,
    'signInRulesSet(input: $input)',
    any('admin'),
    input(() => ({ ssoRequired: false, secondFactorRequired: false, holdsDoubtfulMarks: false })),
  ],
  [null, 'userResetSecondFactor(id: $id)', own('admin'), of('newConfirmed')],
  [null, 'userUntieSso(id: $id)', own('admin'), of('newConfirmed')],
  [
    null,
    'browserPairs(studentId: $id) { sessionCount }',
    { ...any('professor'), ...any('admin') },
    ownStudent(),
  ],

  ['GET /prof/classes', null, any('professor')],
  [null, 'classes { totalCount }', { ...any('professor'), ...any('admin') }],
  [null, 'class(id: $id) { id }', { ...own('professor'), ...own('admin'), ...own('student') }, taught],
  ['POST /prof/classes', 'classCreate(input: $input)', any('professor'), input(() => w.classInput)],
  [
    'PUT /prof/classes/{id}',
    'classUpdate(id: $id, input: $input)',
    { ...own('professor'), coTeacher: 'forbidden' },
    of('newClass', () => w.classInput),
  ],
  ['GET /prof/classes/{id}/enrollments', null, own('professor'), taught],
  ['GET /prof/classes/{id}/sessions', null, own('professor'), taught],
  ['GET /prof/classes/{id}/all-sessions', null, own('professor'), taught],
  ['GET /prof/classes/{id}/attendance', null, own('professor'), taught],
  ['GET /prof/classes/{id}/export.csv', null, own('professor'), taught],
  ['POST /prof/enrollments/{id}/approve', 'enrollmentApprove(id: $id)', own('professor'), request],
  ['POST /prof/enrollments/{id}/reject', 'enrollmentReject(id: $id)', own('professor'), request],

  [null, 'session(id: $id) { id }', STAFF, running],
  [
    'POST /prof/classes/{id}/sessions',
    'sessionStart(classId: $id, input: $input)',
    own('professor'),
    of('newClass', () => w.times()),
  ],
  [
    'PUT /prof/sessions/{id}',
    'sessionUpdate(id: $id, input: $input)',
    own('professor'),
    of('newSession', () => w.times()),
  ],
  ['POST /prof/sessions/{id}/end', 'sessionEnd(id: $id)', own('professor'), of('newSession')],
  ['DELETE /prof/sessions/{id}', null, own('professor'), of('newSession')],
  [null, 'sessionDelete(id: $id)', STAFF, of('newSession')],
  [
    null,
    'marksSet(sessionId: $id, input: $input)',
    STAFF,
    () => ({ ...running(), input: { studentIds: [w.student.id], status: 'late' } }),
  ],
  [
    null,
    'marksClear(sessionId: $id, studentIds: $studentIds)',
    STAFF,
    () => ({ ...running(), studentIds: [w.student.id] }),
  ],
  [null, 'sessionRedate(id: $id, startTime: $startTime)', STAFF, ended],
  [null, 'myScan(qrToken: $qrToken) { held }', own('student'), input(() => ({ qrToken: w.session.qrLink }))],
  [null, 'myRejectedJoins { className }', any('student')],
  [null, 'sessionResumeOrStart(classId: $id)', own('professor'), taught],
  [
    null,
    'sessionRecord(classId: $id, input: $input)',
    STAFF,
    of('newClass', () => ({
      startTime: haazir.clock.in(-90),
      endTime: haazir.clock.in(-30),
      presentStudentIds: [],
    })),
  ],
  [
    null,
    'sessionExtend(id: $id, minutes: $minutes)',
    own('professor'),
    of('newSession', () => ({ minutes: 2 })),
  ],
  [
    null,
    'sessionSetRotating(id: $id, rotating: $rotating)',
    own('professor'),
    of('newSession', () => ({ rotating: true })),
  ],
  [null, 'sessionReopen(id: $id)', own('professor'), running],
  [null, 'enrollmentApproveAll(classId: $id)', own('professor'), of('newClass')],
  [null, 'scanClaimCreate(qrToken: $qrToken)', PUBLIC, input(() => ({ qrToken: w.session.qrLink }))],
  [null, 'attendanceMarkByClaim(claim: $claim)', own('student', 'NOT_ENROLLED'), input(claim)],
  [null, 'attendanceMarked(sessionId: $id) { presentCount }', STAFF, running],
  [null, 'rollChanged(sessionId: $id) { entries { outcome } }', STAFF, running],
  [null, 'classesChanged { noticedAt }', { ...any('professor'), ...any('student') }],

  ['GET /student/classes', 'myEnrollments { totalCount }', any('student')],
  ['GET /student/classes/{id}/attendance', 'myEnrollment(classId: $id) { id }', own('student'), taught],
  [
    'POST /student/classes/join',
    'classJoin(joinCode: $joinCode)',
    any('student'),
    input(async () => ({ joinCode: (await w.newClass()).joinCode })),
  ],
  [
    'POST /attendance/mark',
    'attendanceMarkByQr(qrToken: $qrToken)',
    own('student', 'NOT_ENROLLED'),
    input(() => ({ qrToken: w.session.qrLink })),
  ],
  [
    'POST /attendance/mark-code',
    'attendanceMarkByPassCode(passCode: $passCode)',
    own('student', 'WRONG_CODE'),
    input(() => ({ passCode: w.session.passCode })),
  ],

  ['GET /admin/dashboard', 'collegeTotals { students }', any('admin')],
  [null, 'collegeDetails { name }', any('admin')],
  [null, 'collegePolicy { id }', any('admin')],
  [null, 'setUpSteps { step }', any('admin')],
  [null, 'setUpStepSkip(step: $step)', any('admin'), input(() => ({ step: 'duties' }))],
  [
    null,
    'collegeSetTimeZone(timeZone: $timeZone)',
    any('admin'),
    input(() => ({ timeZone: 'Asia/Kolkata' })),
  ],
  [null, 'collegePolicyUpdate(input: $input)', any('admin'), input(() => ({ rotationRequired: false }))],
  [
    null,
    'collegeUpdate(input: $input)',
    any('admin'),
    (caller) => ({ input: { name: caller.collegeName ?? 'Any College' } }),
  ],
  ['GET /admin/subjects', 'subjects { totalCount }', any('admin')],
  ['POST /admin/subjects', 'subjectCreate(input: $input)', any('admin'), input(() => w.subjectInput())],
  [
    'PUT /admin/subjects/{id}',
    'subjectUpdate(id: $id, input: $input)',
    own('admin'),
    of('newSubject', () => w.subjectInput()),
  ],
  ['DELETE /admin/subjects/{id}', 'subjectDelete(id: $id)', own('admin'), of('newSubject')],
  ['GET /admin/classes', null, any('admin')],
  ['POST /admin/classes', 'classAssign(input: $input)', own('admin'), input(assignment)],
  [
    'PUT /admin/classes/{id}',
    'classSetAutoApprove(id: $id, autoApprove: $autoApprove)',
    own('admin'),
    of('newClass', () => ({ autoApprove: true })),
  ],
  ['DELETE /admin/classes/{id}', 'classDelete(id: $id)', own('admin'), of('newClass')],
  ['GET /admin/users', 'users { totalCount }', any('admin')],
  [null, 'waitingAdmins { totalCount }', any('admin')],
  ['POST /admin/users', 'userCreate(input: $input)', any('admin'), input(() => w.account())],
  ['DELETE /admin/users/{id}', 'userDelete(id: $id)', own('admin'), of('newMember')],
  [null, 'userConfirm(id: $id)', own('admin'), of('waitingAdmin')],
  [null, 'placements { sections }', { ...any('admin'), professor: 'ok' }],
  [
    null,
    'userUpdate(id: $id, input: $input)',
    own('admin'),
    of('newConfirmed', () => ({ name: 'New Name', email: w.account().email })),
  ],
  [
    null,
    'userMerge(duplicateId: $id, intoId: $intoId)',
    own('admin'),
    of('newMember', () => ({ intoId: w.otherStudent.id })),
  ],
  [null, 'userReclaim(id: $id)', own('admin'), of('newMember')],
  [null, 'usersConfirm(filter: $filter)', any('admin'), input(oneMember)],
  [null, 'usersDeactivate(filter: $filter)', any('admin'), input(oneMember)],
  [null, 'usersReactivate(filter: $filter)', any('admin'), input(oneMember)],
  ['POST /admin/users/import', null, any('admin'), input(() => w.peopleSheet())],
  [
    'POST /admin/users/activation-links.csv',
    'activationLinksIssue(filter: $filter)',
    any('admin'),
    input(oneMember),
  ],
  [null, 'activationLinkCount(filter: $filter)', any('admin'), input(oneMember)],
  [null, 'activationLinksMail(filter: $filter)', any('admin'), input(oneMember)],
  [null, 'mailStatus { waiting }', any('admin')],
  [null, 'accountLinkIssue(userId: $id)', own('admin'), of('newConfirmed')],
  [null, 'accountLinkOwner(secret: $secret) { name }', PUBLIC, input(link)],
  [null, 'accountLinkRedeem(secret: $secret, password: $password)', PUBLIC, input(link)],
  [null, 'mailAvailable', PUBLIC],
  [null, 'passwordResetRequest(email: $email)', PUBLIC, input(() => w.account())],
  [null, 'accountRename(name: $name)', SIGNED_IN, input(() => ({ name: 'New Name' }))],
  [null, 'accountLogOutOthers', SIGNED_IN],
  [
    null,
    'accountChangePassword(currentPassword: $password, password: $newPassword)',
    SIGNED_IN,
    input(() => ({ password: PASSWORD, newPassword: PASSWORD })),
  ],
  ['POST /admin/classes/import', null, any('admin'), input(() => w.classSheet())],
  [null, 'auditEntries { totalCount }', any('admin')],
  [null, 'classSetLabel(id: $id, input: $input)', LEADS, of('newClass', () => ({ section: 'A' }))],
  [null, 'classRenewJoinCode(id: $id)', LEADS, of('newClass')],
  [null, 'classSetJoiningOpen(id: $id, open: $open)', LEADS, of('newClass', () => ({ open: false }))],
  [null, 'classAddStudents(id: $id, input: $input)', LEADS, of('newClass', () => ({ section: 'A' }))],
  [null, 'classSplit(id: $id)', LEADS, groupedClass],
  [null, 'enrollmentRemove(id: $id)', LEADS, request],
  [
    null,
    'coTeacherAdd(classId: $id, input: $input)',
    LEADS,
    of('newClass', () => ({ email: w.coTeacher.email })),
  ],
  [
    null,
    'coTeacherRemove(classId: $id, professorId: $professorId)',
    LEADS,
    of('newClass', () => ({ professorId: w.coTeacher.id })),
  ],
  [
    null,
    'classHandOver(id: $id, email: $email)',
    own('admin'),
    of('newClass', () => ({ email: w.coTeacher.email })),
  ],
  [null, 'classesArchive(filter: $filter)', { ...any('professor'), ...any('admin') }, input(oneClass)],
  [null, 'classesRestore(filter: $filter)', { ...any('professor'), ...any('admin') }, input(oneClass)],
  ...['csv', 'xlsx'].flatMap((form) => [
    [`GET /prof/classes/{id}/register.${form}`, null, own('professor'), taught],
    [`GET /admin/classes/{id}/register.${form}`, null, own('admin'), taught],
    [`GET /admin/shortage.${form}`, null, any('admin')],
  ]),
  ...['users', 'classes', 'figures', 'timetable', 'duties'].map((kind) => [
    `GET /admin/${kind}/import/template.xlsx`,
    null,
    any('admin'),
  ]),
  ['POST /admin/figures/import', null, any('admin'), input(() => w.figureSheet())],
  [null, 'shortage { totalCount }', any('admin')],
  [null, 'collegeTrend { weekOf }', any('admin')],
  [null, 'attendanceLock', any('admin')],
  [null, 'myOverall { classesLeftOut { id } }', any('student')],
  [null, 'sessionSetPeriods(id: $id, periods: $periods)', STAFF, of('newSession', () => ({ periods: 2 }))],
  [null, 'enrollmentSetFirstCountedDay(id: $id)', own('admin'), request],
  [null, 'enrollmentMove(id: $id, classId: $classId)', own('admin'), movable],
  [
    null,
    'studentChangeSection(id: $id, input: $input)',
    own('admin'),
    of('newConfirmed', () => ({ section: 'B' })),
  ],
  [null, 'terms { totalCount }', WORKING],
  [null, 'cohorts(termId: $id) { studentCount }', own('admin'), of('newTerm')],
  [null, 'termUnfinished(id: $id)', own('admin'), of('newTerm')],
  [null, 'termCreate(input: $input)', any('admin'), input(() => w.termInput())],
  [null, 'termUpdate(id: $id, input: $input)', own('admin'), of('newTerm', () => w.termInput())],
  [
    null,
    'termSetRules(id: $id, input: $input)',
    own('admin'),
    of('newTerm', () => ({ requiredPercentage: 80 })),
  ],
  [
    null,
    'termLock(id: $id, through: $through)',
    own('admin'),
    of('newTerm', () => ({ through: '2030-01-01' })),
  ],
  [null, 'termClose(id: $id)', own('admin'), of('newTerm')],
  [null, 'termReopen(id: $id, reason: $reason)', own('admin'), closedTerm],
  [null, 'termDelete(id: $id)', own('admin'), of('newTerm')],
  [null, 'termStartNext(input: $input)', own('admin'), input(nextTerm)],
  [
    null,
    'classesSetTerm(ids: $ids, termId: $termId)',
    own('admin'),
    input(async () => ({ ids: [(await w.newClass()).id], termId: (await w.newTerm()).id })),
  ],
  [null, 'departments { totalCount }', any('admin')],
  [
    null,
    'departmentRename(id: $id, name: $name)',
    own('admin'),
    of('newDepartment', () => ({ name: unique('Branch ') })),
  ],
  [
    null,
    'departmentMerge(id: $id, intoId: $intoId)',
    own('admin'),
    async () => ({ id: (await w.newDepartment()).id, intoId: (await w.newDepartment()).id }),
  ],
  [null, 'leaveColleges { id }', any('student')],
  [null, 'leaveRequests { totalCount }', { ...any('student'), ...any('admin') }],
  [null, 'leaveRequestCreate(input: $input)', any('student'), input(() => w.leave())],
  [null, 'leaveRequestWithdraw(id: $id)', own('student'), leaveRequest],
  [null, 'leaveRequestDecide(id: $id, approve: $approve)', own('admin'), leaveRequest],
  [null, 'leaveRequestShorten(id: $id, endTime: $endTime)', own('admin'), approvedLeave],
  [null, 'leaveGrant(input: $input)', any('admin'), input(() => ({ ...w.leave(), rollNumbers: ['1'] }))],
  [null, 'correctionRequests { totalCount }', WORKING],
  [null, 'correctionRequestCreate(sessionId: $id, details: $details)', own('student'), missed],
  [null, 'correctionRequestWithdraw(id: $id)', own('student'), correctionRequest],
  [null, 'correctionRequestDecide(id: $id, approve: $approve)', STAFF, correctionRequest],
  [
    null,
    'correctionRequestCreateByScan(qrToken: $qrToken, scannedAt: $scannedAt)',
    own('student', 'WRONG_CODE'),
    input(() => ({ qrToken: w.session.qrLink, scannedAt: haazir.clock.in(0) })),
  ],
  [null, 'rollLists { totalCount }', any('professor')],
  [null, 'rollSubmit(input: $input)', own('professor'), roll],
  [null, 'rollCall(key: $id) { id }', { ...own('professor'), coTeacher: 'not found' }, rollRequest],
  [null, 'rollRequests { totalCount }', { ...any('professor'), ...any('admin') }],
  [null, 'rollRequestDecide(id: $id, approve: $approve)', own('admin'), rollRequest],
  [null, 'rollDisagreements { totalCount }', { ...any('professor'), ...any('admin') }],
  [null, 'rollDisagreementResolve(id: $id, followRoll: $followRoll)', STAFF, disagreement],
  [null, 'viewerCan', SIGNED_IN],
  [null, 'duties { totalCount }', any('admin')],
  [null, 'dutyGrant(input: $input)', own('admin'), input(dutyInput)],
  [
    null,
    'dutyRevoke(id: $id)',
    own('admin'),
    async () => (await w.admin.act('dutyGrant', { input: await dutyInput() }, 'duty { id }')).duty,
  ],
  [
    'POST /admin/duties/import',
    null,
    any('admin'),
    input(() => Buffer.from('Email,Duty\nnobody@example.edu,Exams')),
  ],
  [
    null,
    'userSetTeaching(id: $id, teaching: $teaching)',
    own('admin'),
    async () => ({ id: (await newStaff()).id, teaching: false }),
  ],
  [null, 'approvalRules { id }', any('admin')],
  [
    null,
    'approvalRulesSet(input: $input)',
    any('admin'),
    input(() => ({ onlyOfficeCreatesClasses: false, leaveRoutes: [] })),
  ],
  [null, 'changeRequests { totalCount }', { ...any('professor'), ...any('admin') }],
  [null, 'changeRequestDecide(id: $id, approve: $approve)', own('admin'), changeRequest],
  [null, 'studentRecord(id: $id) { isWhole }', STAFF, ownStudent()],
  [
    null,
    'studentSearch(search: $search) { totalCount }',
    { ...any('professor'), ...any('admin') },
    input(() => ({ search: 'Person' })),
  ],
  [null, 'attendanceDay { studentCount }', any('admin')],
  [
    null,
    'followUpAdd(studentId: $id, input: $input)',
    own('admin'),
    ownStudent({ text: 'Rang home', day: '2030-05-19' }),
  ],
  [null, 'followUpDelete(id: $id)', own('admin'), followUp],
  [null, 'leaveRequest(id: $id) { id }', { ...own('student'), ...own('admin') }, leaveRequest],
  [
    null,
    'leaveRequestsDecide(ids: $ids, approve: $approve)',
    any('admin'),
    async () => ({ ids: [(await leaveRequest()).id], approve: true }),
  ],
  [
    'POST /student/leave/{id}/certificates',
    null,
    own('student'),
    async () => ({ id: (await leaveRequest()).id, input: PDF }),
  ],
  ['GET /certificates/{id}', null, { ...own('student'), ...own('admin') }, certificate],
  [null, 'certificateDelete(id: $id)', own('student'), certificate],
  [null, 'today', PUBLIC],
  [null, 'hasTimetable', WORKING],
  [null, 'specialDays { day }', WORKING],
  [null, 'lectures { totalCount }', WORKING],
  [null, 'untakenLectures { totalCount }', { ...any('professor'), ...any('admin') }],
  [null, 'lectureTallies { totalCount }', { ...any('professor'), ...any('admin') }],
  [null, 'lectureColleagues(id: $id) { name }', LEADS, of('newLecture')],
  [null, 'lectureStart(id: $id)', own('professor'), of('newLecture')],
  [null, 'lectureCancel(id: $id, reason: $reason)', STAFF, of('newLecture', () => ({ reason: 'Away' }))],
  [null, 'lectureRestore(id: $id)', STAFF, of('newLecture')],
  [null, 'lectureMove(id: $id, input: $input)', STAFF, of('newLecture', () => LATER)],
  [null, 'lectureAdd(classId: $id, input: $input)', STAFF, of('newClass', () => LATER)],
  [null, 'lectureSetCover(id: $id)', STAFF, of('newLecture')],
  [
    null,
    'lectureSwap(id: $id, classId: $classId)',
    { ...own('professor'), coTeacher: 'CONFLICT' },
    coveredLecture,
  ],
  [null, 'sessionSetTopic(id: $id, topic: $topic)', STAFF, of('newSession', () => ({ topic: 'Trees' }))],
  [null, 'classSetLateAfter(id: $id, minutes: $minutes)', LEADS, of('newClass', () => ({ minutes: 5 }))],
  [null, 'slots(termId: $id) { totalCount }', own('admin'), ofTerm()],
  [null, 'weekChoices(termId: $id) { rooms }', own('admin'), ofTerm()],
  [null, 'slotCreate(classId: $id, input: $input)', own('admin'), of('newClass', () => w.slotInput())],
  [null, 'slotUpdate(id: $id, input: $input)', own('admin'), slot],
  [null, 'slotEnd(id: $id)', own('admin'), slot],
  [null, 'timetableMatchSet(termId: $id, text: $text)', own('admin'), ofTerm({ text: 'Library' })],
  [
    'POST /admin/timetable/import',
    null,
    own('admin'),
    () => ({ query: `?termId=${w.taught.termId}`, input: w.timetableSheet() }),
  ],
  [null, 'bells { id }', any('admin')],
  [null, 'bellsSave(id: $id, input: $input)', own('admin'), bells],
  [null, 'bellsDelete(id: $id)', own('admin'), bells],
  [null, 'termCalendar(termId: $id) { rotation }', own('admin'), ofTerm()],
  [null, 'calendarDaySet(termId: $id, day: $day)', own('admin'), ofTerm({ day: '2040-01-02' })],
  [
    null,
    'calendarPatternSet(termId: $id, input: $input)',
    own('admin'),
    ofTerm({ weekdays: ['Monday'], rotation: 6 }),
  ],
  [null, 'calendarUrlReset', { ...any('professor'), ...any('student') }],
  [
    'GET /calendar.ics',
    null,
    PUBLIC,
    async () => ({ query: new URL((await w.student.ask('{ viewer { calendarUrl } }')).calendarUrl).search }),
  ],
  [null, 'admins { totalCount }', any('admin')],
  [null, 'adminSetActive(id: $id, active: $active)', own('admin'), colleague],
  [null, 'adminDecline(id: $id)', own('admin'), of('waitingAdmin')],
];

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

ROWS.push(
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
);

/** Earlier rows may have let the other student into a class. */
const withoutOther = () => haazir.sql('delete from enrollment where student_id = ?', [w.otherStudent.id]);
async function publication() {
  const id = await withoutOther().then(() => newPublication(w));
  await haazir.sql('update term set locked_through = null where id = ?', [w.taught.termId]);
  return { id };
}
const condonation = (state, given) => async () => ({
  id: await newCondonation(haazir, w, state),
  input: given,
});
const listInput = () => ({ termId: w.taught.termId, through: '2030-01-01' });
async function leaver() {
  const { id } = await w.newConfirmed();
  await w.admin.act('usersDeactivate', { filter: { ids: [id] } });
  await w.admin.act('retentionSet', { months: 0 });
  return { ids: [id] };
}
const OWNERS = { ...own('student'), ...own('admin') };

ROWS.push(
  ...[
    'eligibility.csv',
    'eligibility.xlsx',
    'monthly.csv',
    'monthly.xlsx',
    'sections.xlsx',
    'export.zip',
  ].map((file) => [`GET /admin/${file}`, null, any('admin')]),
  ['GET /student/export.zip', null, any('student')],
  ...['csv', 'xlsx'].map((form) => [`GET /admin/publications/{id}.${form}`, null, own('admin'), publication]),
  ...['publications { totalCount }', 'condonations { totalCount }'].map((field) => [
    null,
    field,
    { ...any('student'), ...any('admin') },
  ]),
  [null, 'publication(id: $id) { id }', OWNERS, publication],
  [null, 'listCheck(input: $input) { text }', own('admin'), input(listInput)],
  [null, 'listPublish(input: $input)', own('admin'), input(listInput)],
  [null, 'myEligibility { eligibility }', own('student')],
  [null, 'objections { totalCount }', WORKING],
  [
    null,
    'objectionCreate(publicationId: $id, input: $input)',
    own('student'),
    async () => ({ ...(await publication()), input: { subjectCode: 'Overall', details: 'Wrong' } }),
  ],
  [
    null,
    'objectionDecide(id: $id, approve: $approve)',
    STAFF,
    async () => ({ id: await newObjection(w), approve: true }),
  ],
  // The student is short of nothing.
  [
    null,
    'condonationApply(termId: $id, input: $input)',
    { student: 'CONFLICT', otherStudent: 'not found' },
    () => ({ id: w.taught.termId, input: { ground: 'medical', details: 'Ill' } }),
  ],
  ['POST /student/condonations/{id}/certificates', null, own('student'), condonation('applied', PDF)],
  [null, 'condonationLines(id: $id) { code }', OWNERS, condonation('applied')],
  [
    null,
    'condonationRecommend(id: $id, input: $input)',
    own('admin'),
    condonation('applied', { recommends: true, note: 'Genuine' }),
  ],
  [
    null,
    'condonationDecide(id: $id, input: $input)',
    own('admin'),
    condonation('reviewed', { grants: false, orderNumber: 'EX/1' }),
  ],
  [
    null,
    'ownRequirementSet(studentId: $id, termId: $termId, input: $input)',
    own('admin'),
    async () => ({
      id: (await w.newConfirmed()).id,
      termId: w.taught.termId,
      input: { percentage: 60, ground: 'By order' },
    }),
  ],
  [
    null,
    'classSetPractical(id: $id, practical: $practical)',
    own('admin'),
    of('newClass', () => ({ practical: true })),
  ],
  [null, 'erasableLeavers { totalCount }', any('admin')],
  [null, 'retentionSet(months: $months)', any('admin'), () => ({ months: 12 })],
  [null, 'leaversErase(ids: $ids)', { admin: 'ok', otherAdmin: 'CONFLICT' }, leaver],
);

// An admin is answered at a file's address under /office as at the one under /admin.
ROWS.push(
  ...ROWS.filter(([call]) => /^\w+ \/admin\/(?!duties).*(import|\.csv|\.xlsx)/.test(call ?? '')).map(
    ([call, , ...rest]) => [call.replace('/admin', '/office'), null, ...rest],
  ),
);
