import { Migration } from '@mikro-orm/migrations';
import { join } from 'node:path';
import { backUp, restoreFrom } from '../../src/cli/backup';
import { readConfig } from '../../src/config';
import { MIGRATIONS } from '../../src/db/migrations/list';
import { anonymousContext } from '../../src/domain/core/context';
import { noteBrowsers } from '../../src/domain/ledger/browsers';
import { setMarks, start, typeCode } from './gateway';
import { mailServer } from './mail-server';
import { emptyDatabase, scratchFolder } from './places';
import { addAuthenticator } from './second-factors';
import { importFigures } from './sheets';
import { makeWorld } from './world';
import { pass, receiver, RULES_OFF } from './receiver';
import { createECDH } from 'node:crypto';
import { newCondonation, newObjection } from './term-end';

beforeEach(() => {
  for (const stream of ['log', 'error']) jest.spyOn(console, stream).mockImplementation(() => undefined);
});

export const restoreInto = (place, file) => restoreFrom(readConfig(place), file);

export async function backupOf(haazir) {
  const file = join(scratchFolder(), 'college.haazir');
  await backUp(haazir.config, file);
  return file;
}

/** A running gateway with a row in every table, and awkward text in some. */
export async function filled(kind?) {
  const outside = await receiver();
  const haazir = await start({
    database: kind && (await emptyDatabase(kind)),
    settings: {
      SMTP_URL: (await mailServer()).url,
      PUSH_ORIGINS: outside.url,
      WEBHOOK_ALLOW_PRIVATE: 'true',
    },
  });
  const world = await makeWorld(haazir);
  await world.newSubject();
  const classmate = await haazir.enrol(world.taught, { name: 'கவிதா "K" \\ \u2028 ? $1\n😀' });
  await typeCode(classmate, world.session);
  await world.professor.post(`/prof/enrollments/${classmate.enrollmentId}/approve`);
  await setMarks(world.professor, world.session, [classmate], 'late', 'Bus');
  await typeCode(await world.request(), world.session);
  await world.professor.act('enrollmentReject', { id: (await world.request()).enrollmentId });
  await haazir.nobody.ask(
    `mutation { scanClaimCreate(qrToken: "${world.session.qrLink}") { userErrors { code } } }`,
  );
  await haazir.nobody.ask(
    `mutation { passwordResetRequest(email: "${classmate.email}") { userErrors { code } } }`,
  );
  await haazir.courier.drain();
  await world.student.act('leaveRequestCreate', { input: world.leave() });
  const missed = await haazir.newSession(world.professor, world.taught);
  await world.student.act('correctionRequestCreate', { sessionId: missed.id, details: 'No signal' });
  await world.admin.act('userConfirm', { id: world.student.id });
  const { name, email } = world.student;
  await world.admin.act('userUpdate', {
    id: world.student.id,
    input: { name, email, rollNumber: '007', department: 'CSE', batch: 2029, section: 'A', group: 'A1' },
  });
  await importFigures(world.admin, [
    ['Roll No', 'Code', 'Held', 'Attended', 'As Of'],
    ['007', 'CS201', 9, 7, '2030-04-30'],
  ]);
  await world.admin.act('enrollmentSetFirstCountedDay', {
    id: classmate.enrollmentId,
    firstCountedDay: '2030-05-02',
  });
  const mover = await world.newConfirmed();
  const [old, next] = [await world.newClass(), await world.newClass()];
  for (const [{ id }, section] of [
    [old, 'A'],
    [next, 'B'],
  ])
    await world.admin.act('classSetLabel', { id, input: { section } });
  await world.admin.act('userUpdate', {
    id: mover.id,
    input: { name: mover.name, email: mover.email, rollNumber: '008', section: 'A' },
  });
  await world.admin.act('classAddStudents', { id: old.id, input: { rollNumbers: ['008'] } });
  await world.admin.act('studentChangeSection', { id: mover.id, input: { section: 'B' } });
  await world.admin.act('leaveGrant', { input: { ...world.leave(), rollNumbers: ['008'] } });
  const past = await world.newTerm();
  await world.admin.act('classesSetTerm', { ids: [old.id, next.id], termId: past.id });
  await world.admin.act('termClose', past);
  await world.admin.act('departmentRename', { id: (await world.newDepartment()).id, name: 'Civil' });
  await world.professor.act('sessionRecord', {
    classId: world.taught.id,
    input: {
      startTime: '2030-05-19T09:00:00+05:30',
      endTime: '2030-05-19T10:00:00+05:30',
      presentStudentIds: [classmate.id],
    },
  });
  const { termId } = world.taught;
  await world.admin.act('bellsSave', { input: world.bellsInput() });
  await world.admin.act('slotCreate', { classId: world.taught.id, input: world.slotInput() });
  await world.admin.act('calendarPatternSet', { termId, input: { weekdays: ['Monday', 'Saturday'] } });
  await world.admin.act('calendarDaySet', { termId, day: '2030-05-27', note: 'Holiday' });
  await world.admin.act('timetableMatchSet', { termId, text: 'Library', classIds: [] });
  await world.professor.act('lectureCancel', { ...(await world.newLecture()), reason: 'Away' });
  await haazir.sumSessions();
  await world.admin.act('attendanceLock', { through: '2030-05-01' });
  const roll = world.rollInput(world.taught.id, [world.student.id, classmate.id]);
  const called = await world.newClass();
  const scanner = await haazir.enrol(called);
  await typeCode(scanner, await haazir.newSession(world.professor, called));
  await world.professor.act('rollSubmit', { input: world.rollInput(called.id, [scanner.id]) });
  await world.professor.act('rollSubmit', {
    input: { ...roll, startTime: '2030-05-01T09:00:00+05:30', endTime: '2030-05-01T09:05:00+05:30' },
  });
  await world.admin.act('dutyGrant', {
    input: { userId: world.professor.id, kind: 'adviser', rollNumbers: ['007'] },
  });
  await world.admin.act('followUpAdd', { studentId: world.student.id, input: { text: 'Rang home' } });
  await world.admin.act('approvalRulesSet', {
    input: {
      changeWithinDays: 0,
      onlyOfficeCreatesClasses: false,
      leaveRoutes: [{ kind: 'duty', steps: ['adviser'] }],
    },
  });
  const { leaveRequest } = await world.student.act(
    'leaveRequestCreate',
    { input: world.leave() },
    'leaveRequest { id }',
  );
  await world.student.post(
    `/student/leave/${leaveRequest.id}/certificates`,
    Buffer.from('%PDF-\0\xff\\"', 'latin1'),
  );
  await world.professor.attempt('sessionRecord', {
    classId: world.taught.id,
    input: {
      startTime: '2030-05-10T09:00:00+05:30',
      endTime: '2030-05-10T10:00:00+05:30',
      presentStudentIds: [],
    },
  });
  await addAuthenticator(haazir, classmate);
  await haazir.nobody.ask('mutation { passkeyRequest { options } }');
  const { qrLink } = await haazir.newSession(world.professor, called);
  for (const student of [scanner, await haazir.enrol(called)])
    await student.act('attendanceMarkByQr', { qrToken: qrLink, device: 'one phone' });
  await noteBrowsers({
    ...anonymousContext(haazir.services),
    clock: { now: () => new Date(haazir.clock.in(60)) },
  });
  await newObjection(world);
  await newCondonation(haazir, world);
  await world.admin.act('ownRequirementSet', {
    studentId: world.student.id,
    termId,
    input: { percentage: 100, ground: 'By order' },
    reason: 'Board',
  });
  await addMessages(haazir, world, outside);
  return { haazir, ...world };
}

async function addMessages(haazir, { admin, student }, outside) {
  await admin.get('/admin/changes');
  for (const step of ['duties', 'timetable']) await admin.act('setUpStepSkip', { step });
  await admin.act('messageRulesSet', { input: { ...RULES_OFF, leastSessions: 1 } });
  await admin.act('stationerySet', { input: { letterhead: '1 College Road' } });
  await admin.act('serviceTokenCreate', { input: { name: 'ERP', scopes: ['changes:read'], days: 9 } });
  await admin.act('webhookCreate', { input: { url: outside.url, events: ['session.ended'] } });
  await admin.act('guardianSave', {
    studentId: student.id,
    input: { name: 'A Parent', phone: '9876543210' },
  });
  const [{ key }] = await haazir.sql('select unsubscribe_key as key from guardian');
  await haazir.nobody.act('guardianUnsubscribe', { key });
  await admin.act('shortageLettersRecord', {});
  await admin.act('userSetExternalId', { id: student.id, externalId: 'E-1' });
  await student.ask('{ pushKey }');
  await student.act('noticeChoicesSet', {
    input: { quietFrom: '21:00', quietUntil: '06:00', kinds: [{ kind: 'absent', mail: true, push: true }] },
  });
  const p256dh = createECDH('prime256v1').generateKeys('base64url');
  await student.act('pushSubscribe', { input: { endpoint: outside.url, p256dh, auth: 'a'.repeat(22) } });
  await pass(haazir);
}

export async function everyRow(haazir) {
  const tables = await haazir.sql(
    `select tablename from pg_tables where schemaname = 'public' and tablename <> 'schema_migration'`,
  );
  const rows = {};
  for (const { tablename } of tables)
    rows[tablename] = (await haazir.sql(`select * from ${tablename}`))
      .map((row) => JSON.stringify(row))
      .sort();
  return rows;
}

/** Backs up one kind of database while it serves, restores into another, and gives what each then holds. */
export async function roundTrip({ haazir, professor, taught }, toKind) {
  const place = await emptyDatabase(toKind);
  await restoreInto(place, await backupOf(haazir));
  const restored = await start({ database: place });
  const view = async (gateway) => ({
    rows: await everyRow(gateway),
    report: (await gateway.as(professor.token).get(`/prof/classes/${taught.id}/attendance`)).body.summary,
  });
  return { before: await view(haazir), after: await view(restored) };
}

/** Runs `work` as a later release would, which has one more migration. */
export async function asLaterRelease(statement, work, name = '9000-later') {
  class Later extends Migration {
    up() {
      this.addSql(statement);
    }
  }
  MIGRATIONS.push({ name, class: Later });
  try {
    return await work();
  } finally {
    MIGRATIONS.pop();
  }
}
