import { succeeding } from './client';
import { PASSWORD } from './gateway';

// The duties' columns of the access matrix. A duty holder is a professor with no class, and is answered as one but for these.

const SCOPES = {
  adviser: { kind: 'adviser', department: 'CSE', section: 'A' },
  otherAdviser: { kind: 'adviser', department: 'CSE', section: 'B' },
  head: { kind: 'head', department: 'CSE' },
  otherHead: { kind: 'head', department: 'Civil' },
  office: { kind: 'office' },
  exams: { kind: 'exams' },
};
export const DUTY_HOLDERS = Object.keys(SCOPES);

/** The world's classes become CSE's, through their professor, and its student is put in section A. */
export async function addDutyHolders(haazir, world) {
  for (const [name, scope] of Object.entries(SCOPES)) {
    const { user } = await succeeding(
      world.admin.post('/admin/users', { ...world.account(), role: 'professor' }),
    );
    world[name] = { ...(await haazir.logIn(user.email, PASSWORD)), ...user };
    await world.admin.act('dutyGrant', { input: { userId: user.id, ...scope } });
  }
  await haazir.sql(`update user_account set department = 'CSE', section = 'A' where id in (?, ?)`, [
    world.professor.id,
    world.student.id,
  ]);
}

const ok = (...callers) => Object.fromEntries(callers.map((caller) => [caller, 'ok']));
const OUTSIDE = { otherAdviser: 'not found', otherHead: 'not found' };
const files = (...paths) =>
  paths.flatMap((path) =>
    path.includes('.') || path.startsWith('POST') ? path : [`${path}.csv`, `${path}.xlsx`],
  );

const ADDED = [
  [
    ok(...DUTY_HOLDERS),
    [
      'users',
      'shortage',
      'attendanceDay',
      'leaveRequests',
      'placements',
      'publications',
      ...files(
        'GET /office/shortage',
        'GET /office/eligibility',
        'GET /office/monthly',
        'GET /office/sections.xlsx',
      ),
    ],
  ],
  [{ ...ok(...DUTY_HOLDERS), ...OUTSIDE }, ['studentRecord', 'leaveRequest', 'publication']],
  [{ ...ok('adviser', 'head'), ...OUTSIDE }, ['followUpAdd']],
  [
    { ...ok(...DUTY_HOLDERS), exams: 'forbidden' },
    ['guardians', 'guardianMessages', 'shortageLetters', 'shortageLettersRecord'],
  ],
  // The note is an admin's.
  [OUTSIDE, ['followUpDelete']],
  // The college has set no steps, so leave waits for an admin, whose certificates they are.
  [{ adviser: 'CONFLICT', head: 'CONFLICT', office: 'CONFLICT', ...OUTSIDE }, ['leaveRequestDecide']],
  [{ ...ok(...DUTY_HOLDERS), exams: 'forbidden' }, ['leaveRequestsDecide']],
  [Object.fromEntries(DUTY_HOLDERS.map((caller) => [caller, 'not found'])), ['GET /certificates/{id}']],

  [ok('head', 'office', 'exams'), ['class', 'session', 'attendanceMarked', 'rollChanged']],
  [{ ...ok('head', 'office', 'exams'), otherHead: 'not found' }, files('GET /office/classes/{id}/register')],
  [ok('head', 'otherHead', 'office', 'exams'), ['slots', 'weekChoices', 'termCalendar', 'bells']],
  [
    ok('head'),
    ['lectureColleagues', 'lectureCancel', 'lectureRestore', 'lectureMove', 'lectureAdd', 'lectureSetCover'],
  ],
  [{ ...ok('head'), otherHead: 'not found' }, ['rollRequestDecide', 'changeRequestDecide']],
  [{ ...ok('head', 'office'), otherHead: 'not found' }, ['slotCreate', 'slotUpdate', 'slotEnd']],

  [
    ok('office', 'exams'),
    [
      'collegeTotals',
      'collegeDetails',
      'collegePolicy',
      'collegeTrend',
      'subjects',
      'departments',
      'cohorts',
      'approvalRules',
    ],
  ],
  [ok('exams'), ['attendanceLock', 'termLock', 'listCheck', 'listPublish', 'condonationDecide']],
  // The list is the whole college's.
  [
    { ...ok('office', 'exams'), ...OUTSIDE },
    ['csv', 'xlsx'].map((form) => `GET /office/publications/{id}.${form}`),
  ],
  [ok('head'), ['objectionDecide']],
  [ok('head', 'otherHead', 'exams'), ['condonations']],
  [{ ...ok('head', 'exams'), otherHead: 'not found' }, ['condonationLines']],
  [{ ...ok('head'), otherHead: 'not found' }, ['condonationRecommend']],
  [
    ok('office'),
    [
      ...`userCreate userUpdate userMerge userReclaim usersConfirm usersDeactivate usersReactivate activationLinksIssue
        activationLinkCount activationLinksMail mailStatus accountLinkIssue subjectCreate subjectUpdate classAssign
        classSetAutoApprove classAddStudents classSplit enrollmentRemove enrollmentSetFirstCountedDay enrollmentMove
        studentChangeSection leaveRequestShorten leaveGrant timetableMatchSet bellsSave bellsDelete calendarDaySet
        calendarPatternSet guardianSave guardianDelete userSetExternalId classSetExternalId classSetPractical`.split(
        /\s+/,
      ),
      'POST /office/users/activation-links.csv',
      ...['users', 'classes', 'figures', 'timetable'].flatMap((kind) => [
        `POST /office/${kind}/import`,
        `GET /office/${kind}/import/template.xlsx`,
      ]),
    ],
  ],
  // The account is a waiting admin's.
  [{ office: 'not found' }, ['userConfirm']],
];

export function addedByDuty(operation) {
  return ADDED.find(([, operations]) => operations.includes(operation))?.[0];
}
