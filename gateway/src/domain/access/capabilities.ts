import type { Capability } from '../core/capability';

const ADMINS = { college_admin: 'college' } as const;
const STAFF = { professor: 'taught', ...ADMINS } as const;

/** Who may do what, and how far it reaches. A use case names one of these, and this folder turns its scope into SQL. */
export const can = {
  useOwnAccount: { student: 'own', professor: 'own', college_admin: 'own' },

  /** Join classes, mark oneself, read one's figures, and ask for leave or a correction. */
  attend: { student: 'own' },
  /** What a class's students see too, each of themselves alone. */
  viewClass: { student: 'own', ...STAFF },
  followClasses: { professor: 'taught', student: 'own' },

  /** Rosters, reports, and join codes. */
  viewAttendance: STAFF,
  /** Run a session, and see the codes that mark people present. */
  takeAttendance: { professor: 'taught' },
  correctAttendance: STAFF,
  decideJoining: { professor: 'taught' },

  createClass: { professor: 'own' },
  editClass: { professor: 'led' },
  /** Its students, co-teachers, label and archiving. */
  manageClass: { professor: 'led', ...ADMINS },
  lookUpStudents: { professor: 'college', ...ADMINS },
  /** Subjects, and who teaches which class. */
  allotClasses: ADMINS,
  /** Move a student, or set where their counting starts and what is brought forward. */
  placeStudents: ADMINS,

  /** Cancel, move or add a lecture, or have it covered. */
  changeLectures: STAFF,
  /** Bells, calendars and slots. */
  manageTimetable: ADMINS,

  viewLeave: { student: 'own', ...ADMINS },
  decideLeave: ADMINS,

  viewCollege: ADMINS,
  managePeople: ADMINS,
  manageAdmins: ADMINS,
  /** Its details and rules. */
  manageCollege: ADMINS,
  /** Make, close and reopen them, and move classes between them. */
  manageTerms: ADMINS,
  lockAttendance: ADMINS,
  overrideLock: ADMINS,
} satisfies Record<string, Capability>;
