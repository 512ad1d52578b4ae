import type { Capability } from '../core/capability';

const ADMINS = { college_admin: 'college' } as const;
const STAFF = { professor: 'taught', ...ADMINS } as const;
const OFFICE = { ...ADMINS, duties: ['office'] } as const;
const EVERY_DUTY = ['adviser', 'head', 'office', 'exams'] as const;
/** An adviser has students, and no classes. */
const WITH_CLASSES = ['head', 'office', 'exams'] as const;

const HOLDERS = {
  useOwnAccount: { student: 'own', professor: 'own', college_admin: 'own' },

  /** Join classes, mark oneself, read one's figures, and ask for leave or a correction. */
  attend: { student: 'own' },
  /** What a class's students see too, each of themselves alone. */
  viewClass: { student: 'own', ...STAFF, duties: EVERY_DUTY },
  followClasses: { professor: 'taught', student: 'own' },

  /** Rosters, reports, and join codes. */
  viewAttendance: { ...STAFF, duties: WITH_CLASSES },
  /** Run a session, and see the codes that mark people present. */
  takeAttendance: { professor: 'taught' },
  correctAttendance: STAFF,
  /** A professor's changes to old sessions, and rolls that came late. */
  approveChanges: { ...ADMINS, duties: ['head'] },
  decideJoining: { professor: 'taught' },

  createClass: { professor: 'own' },
  editClass: { professor: 'led' },
  /** Its co-teachers, label, joining and archiving. */
  manageClass: { professor: 'led', ...ADMINS },
  /** Add students to a class, remove them, and split it into groups. */
  enrollStudents: { professor: 'led', ...OFFICE },
  lookUpStudents: { professor: 'college', ...ADMINS },
  /** Subjects, and new classes. */
  allotClasses: OFFICE,
  /** Give a class that exists to somebody, who can then change its record. */
  handOverClass: ADMINS,
  /** Move a student, or set where their counting starts and what is brought forward. */
  placeStudents: OFFICE,

  /** Cancel, move or add a lecture, or have it covered. */
  changeLectures: { ...STAFF, duties: ['head'] },
  viewTimetable: { ...ADMINS, duties: WITH_CLASSES },
  editSlots: { ...ADMINS, duties: ['head', 'office'] },
  /** Bells, calendars, and importing a timetable. */
  manageTimetable: OFFICE,

  /** A student's page, and the search for one. A professor gets only their own classes' part. */
  viewStudentRecord: { ...STAFF, duties: EVERY_DUTY },
  /** Students in every subject: the directory, shortage lists, the day's absentees, and follow-ups. */
  viewStudents: { ...ADMINS, duties: EVERY_DUTY },
  followUp: { ...ADMINS, duties: ['adviser', 'head'] },
  viewGuardians: { student: 'own', ...ADMINS, duties: ['adviser', 'head', 'office'] },
  /** Print shortage letters. */
  writeToGuardians: { ...ADMINS, duties: ['adviser', 'head', 'office'] },

  viewLeave: { student: 'own', ...ADMINS, duties: EVERY_DUTY },
  /** At one's own step of its way. */
  decideLeave: { ...ADMINS, duties: ['adviser', 'head', 'office'] },
  /** At any step, and also after it has been decided. */
  overruleLeave: ADMINS,
  /** Enter leave from paper, or shorten it. */
  enterLeave: OFFICE,

  /** Its details, totals, subjects, departments and rules. */
  viewCollege: { ...ADMINS, duties: ['office', 'exams'] },
  viewAuditTrail: ADMINS,
  /** Accounts. Without `manageStaff`, only those of students. */
  managePeople: OFFICE,
  manageStaff: ADMINS,
  manageDuties: ADMINS,
  manageAdmins: ADMINS,
  /** Webhooks and service tokens. */
  manageIntegrations: ADMINS,
  followChanges: ADMINS,
  /** People, classes and subjects. */
  deleteRecords: ADMINS,
  /** Its details and rules. */
  manageCollege: ADMINS,
  /** Make, close and reopen them, and move classes between them. */
  manageTerms: ADMINS,
  lockAttendance: { ...ADMINS, duties: ['exams'] },
  overrideLock: ADMINS,

  publishLists: { ...ADMINS, duties: ['exams'] },
  /** Published lists, and the ground of a student's own requirement. */
  viewEligibility: { student: 'own', ...ADMINS, duties: EVERY_DUTY },
  decideObjections: { ...STAFF, duties: ['head'] },
  /** With their certificates. */
  viewCondonations: { student: 'own', ...ADMINS, duties: ['head', 'exams'] },
  recommendCondonation: { ...ADMINS, duties: ['head'] },
  recordCondonation: { ...ADMINS, duties: ['exams'] },
} satisfies Record<string, Capability>;

/**
 * Who may do what, and how far it reaches. A use case names one of these, and this folder turns its scope into SQL.
 * Each is an object of its own, because a service token's scopes tell them apart by identity.
 */
export const can = JSON.parse(JSON.stringify(HOLDERS)) as typeof HOLDERS;
