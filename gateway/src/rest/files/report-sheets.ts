import {
  BROUGHT_FORWARD_LEFT_OUT,
  className,
  type CountingRules,
  type DateRange,
  describeDates,
  describeEarlierClasses,
  describeRules,
  formatDateTime,
  OUTCOME_KEY,
  OUTCOME_NAMES,
  type Standing,
  STANDING_LABELS,
  zoneOf,
} from '@haazir/schema';
import type { Term } from '../../db/entities/term';
import type { Figures } from '../../domain/ledger/figures';
import { professorNameOf, rulesOf } from '../../domain/ledger/rules';
import { ClassReport, type ReportRow } from '../../domain/reports/class-report';
import type { Register } from '../../domain/reports/register';
import type { ShortageList } from '../../domain/reports/shortage';
import { ShortageRow } from '../../domain/reports/shortage-row';
import { inParts } from '../../scheduling/in-turns';
import type { About, Cell, Sheet } from '../../sheets/write/download';

const column = (width: number) => (heading: string) => ({ heading, width });

const STUDENT_COLUMNS = [column(18)('Roll Number'), column(28)('Name'), column(30)('Email')];
const FIGURE_COLUMNS = ['Attended', 'Total Sessions', 'Percentage', 'Standing'].map(column(12));

const NO_SESSIONS = 'No sessions yet';

/** A row has cells for every session or subject, so few are laid out at once. */
function* laidOut<Row>(rows: Row[], cellsOf: (row: Row) => Cell[]): Generator<Cell[][]> {
  for (const part of inParts(rows, 100)) yield part.map(cellsOf);
}

function percentageCell({ totalSessions, percentage }: Figures): Cell {
  return totalSessions > 0 ? percentage : NO_SESSIONS;
}

function figureCells(figures: Figures): Cell[] {
  const { attendedSessions, totalSessions, standing } = figures;
  return [
    attendedSessions,
    totalSessions,
    percentageCell(figures),
    totalSessions > 0 ? STANDING_LABELS[standing] : NO_SESSIONS,
  ];
}

function notesOn({ figures, departure }: ReportRow): string {
  return [
    departure && `${departure}.`,
    describeEarlierClasses(figures.earlierClasses),
    figures.broughtForwardLeftOut && BROUGHT_FORWARD_LEFT_OUT,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Where there are several, their rules may differ. */
function aboutTerms(terms: Term[]): About {
  return terms.map((term) => ['Term', terms.length > 1 ? `${term.name}: ${describeRules(term)}` : term.name]);
}

function aboutCounting(range: DateRange, asOf: Date, rules: CountingRules, zone: string): About {
  return [
    ['Dates', describeDates(range)],
    ['True as of', formatDateTime(asOf, zone)],
    ['Rules', describeRules(rules)],
  ];
}

/** Programs look columns up by heading, so no two are alike. */
function sessionHeadings({ columns, class: taught }: Register): string[] {
  const zone = zoneOf(taught.term);
  const seen = new Map<string, number>();
  return columns.map(({ session: { startTime, lectureStart, periods } }) => {
    const when = formatDateTime(lectureStart ?? startTime, zone);
    const nth = (seen.get(when) ?? 0) + 1;
    seen.set(when, nth);
    return `${when}${nth > 1 ? ` (${nth})` : ''}${periods > 1 ? `, ${periods} periods` : ''}`;
  });
}

export function registerSheet(register: Register, today: string): Sheet {
  const { class: taught, overall } = register;
  const headings = sessionHeadings(register);
  const hasMarks = Boolean(rulesOf(taught).markSlabs);
  const cellsOf = (row: Register['rows']['items'][number]) => [
    row.student.rollNumber,
    row.student.name,
    row.student.email,
    ...row.outcomes.map((outcome) => outcome && OUTCOME_NAMES[outcome][0]),
    ...figureCells(row.figures),
    row.figures.broughtAttended,
    row.figures.broughtTotal,
    notesOn(row),
    ...(hasMarks ? [row.figures.internalMarks] : []),
  ];
  return {
    fileName: `register-${taught.subjectCode}-${today}`,
    columns: [
      ...STUDENT_COLUMNS,
      ...headings.map(column(10)),
      ...FIGURE_COLUMNS,
      ...['Brought Forward Attended', 'Brought Forward Total'].map(column(12)),
      column(40)('Notes'),
      ...(hasMarks ? [column(10)('Internal Marks')] : []),
    ],
    batches: laidOut(register.rows.items, cellsOf),
    totals: [
      'Total',
      null,
      null,
      ...register.columns.map(({ attended }) => attended),
      overall.attendedSessions,
      overall.totalSessions,
      percentageCell(overall),
    ],
    about: [
      ['Class', `${className(taught)}, ${taught.subjectCode}, ${taught.collegeLabel}`],
      ['Professor', professorNameOf(taught)],
      ...aboutTerms(taught.term ? [taught.term] : []),
      ...aboutCounting(register, overall.asOf, rulesOf(taught), zoneOf(taught.term)),
      ['Key', OUTCOME_KEY],
      ...register.columns.flatMap(({ session: { topic } }, index): About =>
        topic ? [[`Topic, ${headings[index]}`, topic]] : [],
      ),
    ],
  };
}

export function shortageSheet(list: ShortageList, today: string): Sheet {
  const offsets = new Map(list.subjects.map(({ code }, index) => [code, 3 * index]));

  function cellsOf({ student, overall, subjects, classesLeftOut }: ShortageRow): Cell[] {
    const bySubject = Array<Cell>(3 * offsets.size).fill(null);
    for (const { code, figures } of subjects)
      bySubject.splice(
        offsets.get(code) ?? 0,
        3,
        figures.attendedSessions,
        figures.totalSessions,
        percentageCell(figures),
      );
    const standing = (wanted: Standing) =>
      subjects
        .filter(({ figures }) => figures.standing === wanted)
        .map(({ code }) => code)
        .join(', ');
    const notes = [
      classesLeftOut.length > 0 &&
        `Left out, because the professor is not confirmed: ${classesLeftOut.map(className).join('; ')}.`,
      overall.broughtForwardLeftOut && BROUGHT_FORWARD_LEFT_OUT,
    ];
    const { rollNumber, name, email, department, batch, section } = student;
    return [
      rollNumber,
      name,
      email,
      department,
      batch?.toString(),
      section,
      ...figureCells(overall),
      standing('condonable'),
      standing('below'),
      notes.filter(Boolean).join(' '),
      ...bySubject,
    ];
  }

  return {
    fileName: ['shortage', list.term?.name, today].filter(Boolean).join('-'),
    columns: [
      ...STUDENT_COLUMNS,
      ...['Department', 'Batch', 'Section'].map(column(12)),
      ...FIGURE_COLUMNS,
      ...['Subjects Condonable', 'Subjects Below', 'Notes'].map(column(20)),
      ...list.subjects
        .flatMap(({ code }) => [`${code} Attended`, `${code} Total`, `${code} %`])
        .map(column(10)),
    ],
    batches: laidOut(list.lines, ({ row }) => cellsOf(row())),
    about: [
      ['College', list.collegeName],
      ...aboutTerms(list.terms),
      ...aboutCounting(list, list.asOf, list.countingRules, list.timeZone),
      ...list.notes.map((note): [string, string] => ['Note', note]),
      ...list.subjects.map(({ code, name }): [string, string] => [code, name]),
    ],
  };
}

/** The report's table, headings first. It has columns of marks and of notes only when there are some. */
export function reportTable({ rows, class: taught }: ClassReport): Cell[][] {
  const hasMarks = Boolean(rulesOf(taught).markSlabs);
  const noted = rows.items.some(notesOn);
  return [
    [
      'Roll Number',
      'Name',
      'Email',
      'Attended',
      'Total Sessions',
      'Percentage',
      ...(hasMarks ? ['Internal Marks'] : []),
      ...(noted ? ['Notes'] : []),
    ],
    ...rows.items.map((row) => [
      row.student.rollNumber ?? '',
      row.student.name,
      row.student.email,
      row.figures.attendedSessions,
      row.figures.totalSessions,
      percentageCell(row.figures),
      ...(hasMarks ? [row.figures.internalMarks] : []),
      ...(noted ? [notesOn(row)] : []),
    ]),
  ];
}
