export const IMPORT_OUTCOMES = ['created', 'updated', 'unchanged', 'skipped'] as const;
export type ImportOutcome = (typeof IMPORT_OUTCOMES)[number];

export const SHEET_LIMITS = {
  bytes: 10 * 1024 * 1024,
  unpackedBytes: 100 * 1024 * 1024,
  rows: 50_000,
  columns: 200,
};

export interface ImportedRow {
  /** The row's number in a workbook, or the line on which it begins in a text file. */
  line: number;
  outcome: ImportOutcome;
  reason: string | null;
}

/** What every importer answers, for a preview and for the real thing alike. */
export interface ImportResult<Row extends ImportedRow = ImportedRow> {
  rows: Row[];
  /** The sheet's own column headings, and which of them, counting from 0, each field was read from. */
  headings: string[];
  columns: Record<string, number>;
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
};

export interface ImportedPerson extends ImportedRow {
  name: string | null;
  email: string | null;
  rollNumber: string | null;
  role: string | null;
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
  rollNumber: string | null;
}

export const FIGURE_FIELDS = {
  rollNumber: PEOPLE_FIELDS.rollNumber,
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
  held: number | null;
  attended: number | null;
  asOf: string | null;
}
