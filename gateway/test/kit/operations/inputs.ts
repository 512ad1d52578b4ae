// What the rows make before a call, so that it can succeed.
import { PASSWORD, typeCode } from '../gateway';
import { linkFor } from '../links';
import { addAuthenticator } from '../second-factors';
import { haazir, w } from './callers';

export async function closedTerm() {
  const { id } = await w.newTerm();
  await w.admin.act('termClose', { id });
  return { id, reason: 'By order' };
}
export const nextTerm = async () => ({
  ...w.termInput(),
  firstDay: '2041-01-01',
  lastDay: '2041-04-30',
  previousTermId: (await w.newTerm()).id,
  copyClasses: true,
  cohorts: [{ from: { section: 'A' }, to: { section: 'B' } }],
});
export const taught = () => ({ id: w.taught.id });
export const running = () => ({ id: w.session.id });
export const request = async () => ({ id: (await w.request()).enrollmentId });
export const of = (make, input?) => async () => ({ id: (await w[make]()).id, input: input?.() });
export const input = (make) => async () => ({ input: await make() });
export const assignment = async () => ({ subjectId: (await w.newSubject()).id, professorId: w.professor.id });
export const claim = async () => ({
  claim: (
    await haazir.nobody.ask(
      `mutation { scanClaimCreate(qrToken: "${w.session.qrLink}") { scanClaim { secret } } }`,
    )
  ).scanClaim.secret,
});
export const link = async () => ({
  secret: await linkFor(w.admin, await w.newConfirmed()),
  password: PASSWORD,
});
export const oneMember = async () => ({ filter: { ids: [(await w.newMember()).id] } });
export const oneClass = async () => ({ filter: { ids: [(await w.newClass()).id] } });
export async function groupedClass() {
  const { id } = await w.newClass();
  await w.admin.post('/admin/users', { ...w.account(), group: 'G1' });
  await w.admin.act('classAddStudents', { id, input: { group: 'G1' } });
  return { id };
}
export async function colleague() {
  const { id } = await w.waitingAdmin();
  await w.admin.act('userConfirm', { id });
  return { id, active: false };
}
export async function movable() {
  const { enrollmentId } = await haazir.enrol(await w.newClass());
  return { id: enrollmentId, classId: (await w.newClass()).id };
}
export async function leaveRequest() {
  await haazir.sql('delete from leave_request');
  return {
    ...(await w.student.act('leaveRequestCreate', { input: w.leave() }, 'leaveRequest { id }')).leaveRequest,
    approve: true,
  };
}
export async function approvedLeave() {
  const request = await leaveRequest();
  await w.admin.act('leaveRequestDecide', request);
  return { id: request.id, endTime: haazir.clock.in(-5500) };
}
export async function ended() {
  const { id } = await w.newSession();
  await w.professor.act('sessionEnd', { id });
  return { id, startTime: haazir.clock.in(-120) };
}
export const missed = async () => ({
  id: (await haazir.newSession(w.professor, w.taught)).id,
  details: 'No signal',
});
export async function correctionRequest() {
  const { id: sessionId, details } = await missed();
  const made = await w.student.act(
    'correctionRequestCreate',
    { sessionId, details },
    'correctionRequest { id }',
  );

  return { ...made.correctionRequest, approve: true };
}
export const roll = async () => ({ input: w.rollInput((await w.newClass()).id) });
export async function rollRequest() {
  const { input } = await roll();
  await w.professor.act('rollSubmit', { input });
  await haazir.sql(`update roll_call set state = 'pending' where id = ?`, [input.key]);
  return { id: input.key, approve: true };
}
export async function disagreement() {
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
export const PDF = Buffer.from('%PDF-1.4 sample');
export async function certificate() {
  const { id } = await leaveRequest();
  return (await w.student.post(`/student/leave/${id}/certificates`, PDF)).body.certificate;
}
export const ownStudent = (given?) => () => ({ id: w.student.id, input: given });
export async function followUp() {
  const input = { text: 'Rang home' };
  return (await w.admin.act('followUpAdd', { studentId: w.student.id, input }, 'followUp { id }')).followUp;
}
export const newStaff = async () =>
  (await w.admin.post('/admin/users', { ...w.account(), role: 'professor' })).body.user;
export const dutyInput = async () => ({ userId: (await newStaff()).id, kind: 'exams' });
export async function changeRequest() {
  const { id } = await ended();
  const [request] = await haazir.sql(
    `insert into change_request (id, created_at, class_id, asked_by_id, kind, input, summary, state, reaches)
     select gen_random_uuid(), created_at, class_id, taken_by_id, 'session.periods', ?, 'Periods', 'pending', start_time from attendance_session where id = ? returning id`,
    [JSON.stringify({ id, periods: 2 }), id],
  );
  return { ...request, approve: true };
}
export const ofTerm = (more) => async () => ({ id: (await w.newTerm()).id, input: more });
export async function slot() {
  const input = w.slotInput();
  return {
    ...(await w.admin.act('slotCreate', { classId: (await w.newClass()).id, input }, 'slot { id }')).slot,
    input,
  };
}
export async function bells() {
  await haazir.sql('delete from bells');
  return {
    ...(await w.admin.act('bellsSave', { input: w.bellsInput() }, 'bells { id }')).bells,
    input: w.bellsInput(),
  };
}
export async function coveredLecture() {
  const [{ id }, { id: classId }] = [await w.newLecture(), await w.newClass()];
  await haazir.sql(
    `insert into lecture_change (lecture_id, class_id, day, revision, cover_id) select ?, class_id, first_day, 1, ? from slot where series_id = ?`,
    [id, w.professor.id, id.slice(0, 36)],
  );
  return { id, classId };
}
export const LATER = { day: '2030-05-22', starts: '11:00', ends: '12:00' };
export const ownToken = async (caller) => {
  // An account may hold only so many.
  await haazir.sql(`delete from access_token where kind = 'api'`);
  const { data } = await caller.graphql(
    'mutation { apiTokenCreate(input: {name: "x", readOnly: true}) { apiToken { id } } }',
  );
  return { id: data?.apiTokenCreate.apiToken.id ?? 'none' };
};

export async function strangersFactor() {
  const stranger = await haazir.register('student');
  await addAuthenticator(haazir, stranger);
  return (await stranger.ask('{ accountSecurity { secondFactors { id } } }')).secondFactors[0];
}
export const studentsOtherLogin = async () =>
  (await (await haazir.logIn(w.student.email)).ask('{ logins { id } }'))[0];
