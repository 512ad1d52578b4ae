export const IMPORT_OUTCOMES = ['created', 'updated', 'unchanged', 'skipped'] as const;
export type ImportOutcome = (typeof IMPORT_OUTCOMES)[number];

export const SHEET_LIMITS = {
  bytes: 10 * 1024 * 1024,
  unpackedBytes: 100 * 1024 * 1024,
  rows: 50_000,
  columns: 200,
};

/** The encodings that can be chosen for a text file, with what a person would call each. */
export const SHEET_ENCODINGS: Record<string, string> = {
  'utf-8': 'UTF-8',
  'windows-1252': 'Windows-1252',
  'windows-1250': 'Windows-1250',
  'windows-1256': 'Windows-1256',
  macintosh: 'Mac Roman',
  'utf-16': 'UTF-16',
  'utf-16le': 'UTF-16, little-endian',
  'utf-16be': 'UTF-16, big-endian',
};

export interface Change {
  field: string;
  before: string | null;
  after: string | null;
}

export interface ImportedRow {
  /** The row's number in a workbook, or the line on which it begins in a text file. */
  line: number;
  /** Given only when several tabs were read. */
  tab?: string;
  outcome: ImportOutcome;
  reason: string | null;
  /** Given only for an update. */
  changes?: Change[];
}

/** How a file was read. */
export interface SheetReading {
  /** The first table's own column headings, and which of them, counting from 0, each field was read from. */
  headings: string[];
  columns: Record<string, number>;
  /** A workbook's tabs that have anything in them. */
  tabs: { name: string; read: boolean }[];
  /** Null for a workbook. */
  encoding: string | null;
  /** Sentences about the file as a whole. */
  warnings: string[];
}

/** What every importer answers, for a preview and for the real thing alike. */
export interface ImportResult<Row extends ImportedRow = ImportedRow> extends SheetReading {
  rows: Row[];
  /** Of figures: whether the sheet is a register, of students by dates. */
  isRegister?: boolean;
  /** Of a timetable: the texts to ask about, and how many slots it ends. */
  matches?: TimetableMatch[];
  ended?: number;
  /** When it is asked for: a workbook of the skipped rows, in base64. */
  skippedFile?: string;
}

/** The fields of a sheet of people, with what a person would call each. */
export const PEOPLE_FIELDS = {
  name: 'Full name',
  givenName: 'First name',
  familyName: 'Last name',
  email: 'Email',
  userName: 'User name',
  rollNumber: 'Roll number',
  role: 'Role',
  department: 'Department',
  batch: 'Batch (intake year)',
  section: 'Section',
  group: 'Lab group',
  status: 'Status',
  guardianName: "Guardian's name",
  guardianEmail: "Guardian's email",
  guardianPhone: "Guardian's phone",
  externalId: 'External ID',
};

export interface ImportedPerson extends ImportedRow {
  name: string | null;
  email: string | null;
  rollNumber: string | null;
  role: string | null;
  /** Such as "CSE 2029, Section A", as it will be. */
  placement: string | null;
}

export const CLASS_FIELDS = {
  subjectCode: 'Subject code',
  subjectName: 'Subject name',
  professorEmail: "Professor's email",
  department: PEOPLE_FIELDS.department,
  batch: PEOPLE_FIELDS.batch,
  section: PEOPLE_FIELDS.section,
  group: PEOPLE_FIELDS.group,
  rollNumber: 'Roll number (electives)',
};

export interface ImportedClass extends ImportedRow {
  subjectCode: string | null;
  subjectName: string | null;
  label: string | null;
  professor: string | null;
  rollNumber: string | null;
}

export const FIGURE_FIELDS = {
  rollNumber: PEOPLE_FIELDS.rollNumber,
  name: PEOPLE_FIELDS.name,
  subjectCode: CLASS_FIELDS.subjectCode,
  held: 'Held',
  attended: 'Attended',
  asOf: 'As-of day',
  section: PEOPLE_FIELDS.section,
  group: PEOPLE_FIELDS.group,
};

export interface ImportedFigures extends ImportedRow {
  rollNumber: string | null;
  name: string | null;
  className: string | null;
  /** What the sheet calls the subject, when no class was found. */
  subject?: string;
  held: number | null;
  attended: number | null;
  asOf: string | null;
}

export const TIMETABLE_FIELDS = {
  day: 'Day',
  from: 'From',
  to: 'To',
  hour: 'Hour',
  subject: CLASS_FIELDS.subjectCode,
  section: PEOPLE_FIELDS.section,
  group: PEOPLE_FIELDS.group,
  department: PEOPLE_FIELDS.department,
  batch: PEOPLE_FIELDS.batch,
  room: 'Room',
  teacher: 'Teacher',
  periods: 'Periods',
  tags: 'Activity tags',
  activity: 'Activity id',
};

export interface ImportedSlot extends ImportedRow {
  day: string | null;
  /** As HH:MM. */
  starts: string | null;
  ends: string | null;
  /** What the sheet says is taught. */
  text: string | null;
  className: string | null;
  room: string | null;
}

/** A text of the sheet that did not match a class by itself. */
export interface TimetableMatch {
  text: string;
  /** What an admin has said that it means. Null until one has. */
  classIds: string[] | null;
  /** The classes that it may mean. */
  likelyIds: string[];
}
