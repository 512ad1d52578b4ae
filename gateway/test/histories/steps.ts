import { randomUUID } from 'node:crypto';
import { DAY, MINUTE, PASSWORD } from '../kit/gateway';
import { byId, dayOf, hasFigures } from './facts';

/** Mutations that can touch nobody's standing, class, session, mark, leave or rules. */
export const IRRELEVANT =
  `accountChangePassword accountLinkIssue accountLinkRedeem accountLogIn accountLogOut accountLogOutOthers
  activationLinksIssue activationLinksMail adminDecline adminSetActive apiTokenCreate apiTokenRevoke collegeUpdate
  collegeSetTimeZone passwordResetRequest calendarUrlReset timetableMatchSet certificateDelete followUpAdd followUpDelete
  accountLogInByPasskey accountVerify authenticatorAdd authenticatorBegin loginEnd passkeyAdd passkeyBegin passkeyRequest
  recoveryCodesRenew secondFactorRemove signInRulesSet userResetSecondFactor userUntieSso
  noticesMarkRead noticeChoicesSet pushSubscribe pushUnsubscribe messageRulesSet statementsSend stationerySet guardianSave
  guardianDelete guardianUnsubscribe shortageLettersRecord webhookCreate webhookUpdate webhookDelete webhookRenewSecret
  webhookTest webhookDeliveryResend serviceTokenCreate serviceTokenRevoke userSetExternalId classSetExternalId
  objectionCreate objectionDecide condonationApply condonationRecommend condonationDecide retentionSet leaversErase
  setUpStepSkip`.split(/\s+/);

/** Thrown when the college has nothing that a step could act on. */
export class NothingToPick extends Error {}

const CODES = ['CS1', 'cs1', 'MA1', 'PH1'];
const LEAVE = ['duty', 'medical', 'personal'];
const EFFECTS = ['present', 'leftOut', 'absent'];

/**
 * One entry for each mutation and import. Each gives who sends it and its arguments, chosen by the dice from what the
 * college holds now. Those that take a reason are given one, or not, by the runner.
 */
export function stepsFor({ facts, roll, serial, codesOf, claimOf }) {
  function pick(options) {
    if (options.length === 0) throw new NothingToPick();
    return options[roll() % options.length];
  }
  const flip = () => pick([true, false]);
  const ago = (hours) => new Date(Math.floor(+facts.now / MINUTE - 60 * hours) * MINUTE);
  const someTime = () => ago(pick([2, 20, 50, 70, 100, 130]));
  const someDay = () => pick([undefined, dayOf(someTime())]);
  const span = (start, minutes) => ({
    startTime: start.toISOString(),
    endTime: new Date(+start + minutes * MINUTE).toISOString(),
  });
  const user = (role, keep = () => true) =>
    pick(facts.users.filter((each) => each.role === role && keep(each)));
  const member = (keep) => user(pick(['student', 'professor']), keep);
  const isUnconfirmed = ({ confirmed }) => !confirmed;
  const rollNumber = () => user('student', (each) => each.roll_number).roll_number;
  const admin = user('college_admin');
  const holders = facts.duties.map((duty) => byId(facts.users, duty.user_id));
  const current = facts.classes.filter((each) => !each.archived_at);
  const professorOf = ({ class_id: id }) => byId(facts.users, byId(facts.classes, id).professor_id);
  const seats = (status) => facts.enrollments.filter((each) => each.status === status);
  const rosterOf = ({ class_id: id }) =>
    facts.enrollments
      .filter((each) => each.class_id === id && hasFigures(each))
      .map((each) => each.student_id);
  const open = facts.sessions.filter((each) => !each.ended_at && new Date(each.end_time) > facts.now);
  const account = (role) => ({
    name: `Newcomer ${serial}`,
    email: `newcomer${serial}@example.edu`,
    password: PASSWORD,
    role,
  });
  const classInput = () => ({
    subjectName: `Subject ${serial}`,
    subjectCode: pick(CODES),
    collegeName: 'Sample',
    autoApprove: flip(),
  });
  const someRule = () =>
    pick([
      { requiredPercentage: pick([70, 85]) },
      { countStart: pick(['class', 'enrollment']) },
      { weighByPeriods: flip() },
      { [`${pick(LEAVE)}Leave`]: pick(EFFECTS) },
      { overallPercentage: pick([0, 80]), roundsBeforeComparing: flip() },
      { dutyLeaveCap: pick([0, 1]), latesPerAbsence: pick([0, 1, 2]) },
      { practicalsApart: flip() },
      { countsHalfDays: flip() },
    ]);
  const daysAgo = (days) => days && dayOf(+facts.now - days * DAY);
  const someLock = () => daysAgo(pick([1, 1, 2, 3, 4, null]));
  const someTerm = () => pick(facts.terms).id;
  const termInput = () => ({ name: `Term ${serial}`, lastDay: daysAgo(pick([null, 2, -30])) });
  const leaveInput = () => ({ kind: pick(LEAVE), ...span(someTime(), pick([120, 2880])), details: 'Away' });

  const hourIn = (hours) =>
    new Date(+facts.now + 19_800_000 + hours * 60 * MINUTE).toISOString().slice(11, 16);
  /** Around now, or around when steps record their sessions. */
  const hours = () => {
    const start = pick([-0.2, -0.2, -2.1, 3.9, 1]);
    return { starts: hourIn(start), ends: hourIn(start + 1) };
  };
  const weekday = () =>
    new Date(daysAgo(pick([0.001, 0.001, 1, 2, 3]))).toLocaleDateString('en', {
      weekday: 'long',
      timeZone: 'UTC',
    });
  const slotInput = () => ({ day: weekday(), ...hours(), periods: pick([1, 2]), from: someDay() });
  const bellsInput = () => ({ name: `Bells ${serial}`, periods: [{ name: '1', ...hours() }] });
  const weekly = facts.slots.filter((each) => each.timetable_day);

  /** A step on one of these rows, sent by its professor, or by either them or the admin. */
  const on = (rows, sender) => (args) => async () => {
    const row = pick(rows);
    return [sender(row), await args(row)];
  };
  const staffOf = (row) => pick([professorOf(row), admin]);
  const byAdmin = (args) => () => [admin, args()];
  const ownClass = on(current, ({ id }) => professorOf({ class_id: id }));
  const anyClass = (rows = current) => on(rows, ({ id }) => staffOf({ class_id: id }));
  const openSession = on(open, professorOf);
  const anySession = on(facts.sessions, staffOf);
  const scanning = on(open, (session) =>
    byId(
      facts.users,
      pick(facts.enrollments.filter((each) => each.class_id === session.class_id)).student_id,
    ),
  );
  const anyLecture = on(facts.lectures, staffOf);
  const own = (rows) =>
    on(
      rows.filter(({ state }) => state === 'pending'),
      (row) => byId(facts.users, row.student_id),
    )(({ id }) => ({ id }));
  const asStudent = (args) => () => [user('student'), args()];
  const filtered = (keep) => byAdmin(() => ({ filter: { ids: [member(keep).id] } }));

  return {
    accountRegister: () => [
      null,
      { input: { ...account(pick(['student', 'professor'])), collegeId: facts.college.id } },
    ],
    accountRename: () => [member(), { name: `Renamed ${serial}` }],
    userCreate: byAdmin(() => ({
      input: { ...account('student'), rollNumber: `N${serial}`, section: 'A', group: 'G1' },
    })),
    userUpdate: byAdmin(() => ({
      id: user('student').id,
      input: {
        name: `Edited ${serial}`,
        email: account().email,
        rollNumber: `E${serial}`,
        section: pick(['A', 'B']),
        group: 'G1',
      },
    })),
    userConfirm: byAdmin(() => ({ id: member(isUnconfirmed).id })),
    userReclaim: byAdmin(() => ({ id: member(isUnconfirmed).id })),
    usersConfirm: filtered(isUnconfirmed),
    usersDeactivate: byAdmin(() => ({ filter: { ids: [member().id] }, from: someDay() })),
    usersReactivate: byAdmin(() => ({
      filter: { ids: [pick(facts.users.filter((each) => each.deactivated_at)).id] },
      from: someDay(),
    })),
    studentChangeSection: byAdmin(() => ({
      id: user('student').id,
      input: { department: 'CSE', section: pick(['A', 'B']), group: 'G1' },
      from: someDay(),
    })),
    departmentRename: byAdmin(() => ({ id: pick(facts.departments).id, name: `Branch ${serial}` })),
    departmentMerge: byAdmin(() => ({ id: pick(facts.departments).id, intoId: pick(facts.departments).id })),
    userMerge: byAdmin(() => ({ duplicateId: user('student').id, intoId: user('student').id })),
    userDelete: byAdmin(() => ({ id: member().id })),

    subjectCreate: byAdmin(() => ({ input: { name: `Subject ${serial}`, code: pick(CODES) } })),
    subjectUpdate: byAdmin(() => ({
      id: pick(facts.subjects).id,
      input: { name: `Subject ${serial}`, code: pick(CODES) },
    })),
    subjectDelete: byAdmin(() => ({ id: pick(facts.subjects).id })),
    classCreate: () => [user('professor'), { input: classInput() }],
    classAssign: byAdmin(() => ({
      input: { subjectId: pick(facts.subjects).id, professorId: user('professor').id },
    })),
    classUpdate: ownClass(({ id }) => ({ id, input: classInput() })),
    classSetLabel: anyClass()(({ id }) => ({ id, input: { section: pick(['A', 'B']) } })),
    classSetAutoApprove: byAdmin(() => ({ id: pick(current).id, autoApprove: flip() })),
    classSetJoiningOpen: anyClass()(({ id }) => ({ id, open: flip() })),
    classRenewJoinCode: anyClass()(({ id }) => ({ id })),
    classHandOver: byAdmin(() => ({ id: pick(current).id, email: user('professor').email })),
    coTeacherAdd: anyClass()(({ id }) => ({ classId: id, input: { email: user('professor').email } })),
    coTeacherRemove: on(
      facts.coTeachers,
      staffOf,
    )((row) => ({ classId: row.class_id, professorId: row.professor_id })),
    classSplit: anyClass()(({ id }) => ({ id })),
    classesArchive: anyClass()(({ id }) => ({ filter: { ids: [id] } })),
    classesRestore: anyClass(facts.classes.filter((each) => each.archived_at))(({ id }) => ({
      filter: { ids: [id] },
    })),
    classDelete: byAdmin(() => ({ id: pick(facts.classes).id })),

    classJoin: asStudent(() => ({ joinCode: pick(current).join_code })),
    classAddStudents: anyClass()(({ id }) => ({
      id,
      input: flip() ? { section: 'A' } : { rollNumbers: [rollNumber()] },
    })),
    enrollmentApprove: on(seats('pending'), professorOf)(({ id }) => ({ id })),
    enrollmentApproveAll: ownClass(({ id }) => ({ classId: id })),
    enrollmentReject: on(seats('pending'), professorOf)(({ id }) => ({ id })),
    enrollmentRemove: on(facts.enrollments, staffOf)(({ id }) => ({ id })),
    enrollmentMove: on(
      seats('approved'),
      () => admin,
    )(({ id, class_id: classId }) => {
      const code = byId(facts.classes, classId).subject_code.toLowerCase();
      return {
        id,
        classId: pick(
          current.filter((other) => other.id !== classId && other.subject_code.toLowerCase() === code),
        ).id,
        from: someDay(),
      };
    }),
    enrollmentSetFirstCountedDay: byAdmin(() => ({
      id: pick(facts.enrollments).id,
      firstCountedDay: pick([null, dayOf(someTime())]),
    })),

    sessionResumeOrStart: ownClass(({ id }) => ({ classId: id })),
    sessionStart: ownClass(({ id }) => ({
      classId: id,
      input: span(ago(pick([0, -0.1, -20])), pick([10, 240])),
    })),
    sessionRecord: anyClass()(({ id }) => ({
      classId: id,
      input: {
        ...span(someTime(), 50),
        periods: pick([1, 2]),
        presentStudentIds: rosterOf({ class_id: id }).filter(flip),
      },
    })),
    sessionUpdate: openSession(({ id }) => ({ id, input: span(ago(pick([0, -2])), 180) })),
    sessionExtend: openSession(({ id }) => ({ id, minutes: 30 })),
    sessionSetRotating: openSession(({ id }) => ({ id, rotating: flip() })),
    sessionEnd: openSession(({ id }) => ({ id })),
    sessionReopen: on(facts.sessions.slice(-3), professorOf)(({ id }) => ({ id })),
    sessionSetPeriods: anySession(({ id }) => ({ id, periods: pick([1, 2, 3]) })),
    sessionRedate: anySession(({ id }) => ({ id, startTime: someTime().toISOString() })),
    sessionDelete: anySession(({ id }) => ({ id })),

    sessionSetTopic: anySession(({ id }) => ({ id, topic: `Topic ${serial}` })),
    classSetLateAfter: anyClass()(({ id }) => ({ id, minutes: pick([1, null]) })),

    bellsSave: byAdmin(() => ({ id: pick([undefined, ...facts.bells])?.id, input: bellsInput() })),
    bellsDelete: byAdmin(() => ({ id: pick(facts.bells).id })),
    slotCreate: byAdmin(() => ({ classId: pick(current).id, input: slotInput() })),
    slotUpdate: byAdmin(() => ({ id: pick(weekly).id, input: slotInput() })),
    '/admin/timetable/import': byAdmin(() => ({
      rows: [
        ['Day', 'From', 'To', 'Subject Code', 'Section'],
        [weekday(), ...Object.values(hours()), pick(CODES), pick(['A', 'A+B'])],
      ],
      replace: flip(),
    })),
    lectureAdd: anyClass()(({ id }) => ({ classId: id, input: { day: dayOf(facts.now), ...hours() } })),
    lectureMove: anyLecture(({ id }) => ({ id, input: { day: daysAgo(pick([0.001, -1])), ...hours() } })),
    lectureSetCover: anyLecture(({ id }) => ({ id, professorId: user('professor').id })),
    lectureSwap: on(
      facts.changes.filter((each) => each.cover_id),
      (row) => byId(facts.users, row.cover_id),
    )((row) => ({
      id: row.lecture_id,
      classId: pick(current.filter((each) => each.professor_id === row.cover_id)).id,
    })),
    lectureCancel: anyLecture(({ id }) => ({ id, reason: 'Away' })),
    lectureRestore: on(facts.changes, staffOf)((row) => ({ id: row.lecture_id })),
    lectureStart: on(
      facts.lectures.filter(({ state }) => state === 'planned'),
      professorOf,
    )(({ id }) => ({ id })),
    calendarDaySet: byAdmin(() => ({
      termId: someTerm(),
      day: daysAgo(pick([0.001, 1, -1])),
      follows: pick([null, weekday()]),
    })),
    calendarPatternSet: byAdmin(() => ({ termId: someTerm(), input: { weekdays: [weekday(), 'Sunday'] } })),
    slotEnd: byAdmin(() => ({ id: pick(weekly).id })),

    attendanceMarkByQr: scanning(async (session) => ({ qrToken: (await codesOf(session)).qrLink })),
    attendanceMarkByPassCode: scanning(async (session) => ({ passCode: (await codesOf(session)).passCode })),
    scanClaimCreate: on(open, () => null)(async (session) => ({ qrToken: (await codesOf(session)).qrLink })),
    attendanceMarkByClaim: on(open, () => user('student'))(async (session) => ({
      claim: await claimOf(session),
      join: true,
    })),
    marksSet: anySession((session) => ({
      sessionId: session.id,
      input: {
        studentIds: [pick(rosterOf(session))],
        status: pick(['present', 'late', 'absent', 'excused']),
      },
    })),
    marksClear: anySession((session) => ({ sessionId: session.id, studentIds: [pick(rosterOf(session))] })),

    rollSubmit: ownClass(({ id }) => {
      const roster = rosterOf({ class_id: id });
      const marked = facts.sessions
        .filter((each) => each.class_id === id)
        .map((each) => new Date(each.start_time));
      return {
        input: {
          key: pick([randomUUID(), randomUUID(), ...facts.rolls.slice(-1).map((each) => each.id)]),
          classId: id,
          ...span(pick([someTime(), ago(0), ...marked, ...marked]), 5),
          absentStudentIds: roster.slice(1).filter(flip),
          [pick(['lateStudentIds', 'excusedStudentIds', 'presentStudentIds'])]: roster.slice(0, 1),
        },
      };
    }),
    rollDisagreementResolve: on(facts.disagreements, (row) => staffOf(byId(facts.sessions, row.session_id)))(
      ({ id }) => ({ id, followRoll: flip() }),
    ),
    rollRequestDecide: byAdmin(() => ({
      id: pick(facts.rolls.filter(({ state }) => state)).id,
      approve: flip(),
    })),

    correctionRequestCreateByScan: scanning(async (session) => ({
      qrToken: (await codesOf(session)).qrLink,
      scannedAt: facts.now.toISOString(),
    })),
    correctionRequestCreate: asStudent(() => ({
      sessionId: pick(facts.sessions).id,
      details: 'I was there',
    })),
    correctionRequestWithdraw: own(facts.corrections),
    correctionRequestDecide: on(facts.corrections, (row) => staffOf(byId(facts.sessions, row.session_id)))(
      ({ id }) => ({ id, approve: flip() }),
    ),
    leaveRequestCreate: asStudent(() => ({ input: leaveInput() })),
    leaveRequestWithdraw: own(facts.leave),
    leaveRequestDecide: () => [pick([admin, ...holders]), { id: pick(facts.leave).id, approve: flip() }],
    leaveRequestShorten: on(
      facts.leave,
      () => admin,
    )((leave) => ({ id: leave.id, endTime: span(new Date(leave.start_time), 60).endTime })),
    leaveGrant: byAdmin(() => ({ input: { ...leaveInput(), rollNumbers: [rollNumber()] } })),

    leaveRequestsDecide: () => [
      pick([admin, ...holders]),
      { ids: [pick(facts.leave).id, pick(facts.leave).id], approve: flip() },
    ],
    changeRequestDecide: () => [
      pick([admin, ...holders]),
      { id: pick(facts.changeRequests).id, approve: flip() },
    ],
    dutyGrant: byAdmin(() => ({
      input: {
        userId: user('professor').id,
        ...pick([
          { kind: 'head', department: 'CSE' },
          { kind: 'adviser', section: 'A' },
          { kind: 'office' },
          { kind: 'exams' },
        ]),
      },
    })),
    dutyRevoke: byAdmin(() => ({ id: pick(facts.duties).id })),
    userSetTeaching: byAdmin(() => ({ id: user('professor').id, teaching: flip() })),
    approvalRulesSet: byAdmin(() => ({
      input: {
        changeWithinDays: pick([null, null, null, 1]),
        onlyOfficeCreatesClasses: false,
        leaveRoutes: [{ kind: pick(LEAVE), steps: pick([['adviser', 'head'], ['office']]) }],
      },
    })),

    collegePolicyUpdate: byAdmin(() => ({
      input: someRule(),
    })),
    attendanceLock: byAdmin(() => ({
      through: someLock(),
    })),

    '/admin/users/import': byAdmin(() => ({
      rows: [
        ['Name', 'Email', 'Roll No', 'Section'],
        [account().name, account().email, `I${serial}`, 'A'],
        ['', '', rollNumber(), pick(['A', 'B'])],
      ],
    })),
    '/admin/classes/import': byAdmin(() => ({
      rows: [
        ['Subject Code', 'Subject Name', 'Professor Email', 'Section'],
        [pick(CODES), `Subject ${serial}`, user('professor').email, pick(['A', 'B'])],
      ],
    })),
    '/admin/figures/import': byAdmin(() => ({
      rows: [
        ['Roll No', 'Held', 'Attended'],
        [rollNumber(), 9, pick([4, 8])],
      ],
      classId: pick(current).id,
      asOf: dayOf(someTime()),
    })),

    '/admin/figures/import?as=sessions': byAdmin(() => ({
      rows: [
        ['Roll No', dayOf(someTime()), daysAgo(1)],
        [rollNumber(), pick(['P', 'A', 'Excused']), pick(['P', 'A'])],
      ],
      classId: pick(current).id,
    })),

    termCreate: byAdmin(() => ({ input: termInput() })),
    termDelete: byAdmin(() => ({ id: someTerm() })),
    termUpdate: byAdmin(() => ({ id: someTerm(), input: termInput() })),
    termSetRules: byAdmin(() => ({ id: someTerm(), input: someRule() })),
    ownRequirementSet: byAdmin(() => ({
      studentId: user('student').id,
      termId: someTerm(),
      input: pick([undefined, { percentage: pick([40, 90]), ground: 'By order' }]),
    })),
    classSetPractical: byAdmin(() => ({ id: pick(current).id, practical: flip() })),
    listPublish: byAdmin(() => ({ input: { termId: someTerm(), through: daysAgo(pick([1, 3])) } })),
    termLock: byAdmin(() => ({ id: someTerm(), through: someLock() })),
    termStartNext: byAdmin(() => ({
      input: {
        name: pick(['Next', 'Later']),
        firstDay: daysAgo(pick([1, -5])),
        previousTermId: someTerm(),
        closePrevious: pick([false, false, true]),
        copyClasses: flip(),
        keepStudents: flip(),
        cohorts: [
          {
            from: { department: 'CSE', section: pick(['A', 'B']) },
            ...pick([{ to: { section: 'B' } }, { leaves: true }]),
          },
        ],
      },
    })),
    termReopen: byAdmin(() => ({ id: someTerm() })),
    classesSetTerm: byAdmin(() => ({ ids: [pick(facts.classes).id], termId: someTerm() })),
    termClose: byAdmin(() => ({ id: someTerm() })),
  };
}
