import {
  BROUGHT_FORWARD_LEFT_OUT,
  className,
  type CountingRules,
  type DateRange,
  describeDates,
  describeRules,
  formatDateTime,
  OUTCOME_KEY,
  OUTCOME_NAMES,
  type Standing,
  STANDING_LABELS,
} from '@haazir/schema';
import type { Figures } from '../../domain/ledger/figures';
import { rulesOf } from '../../domain/ledger/rules';
import { ClassReport } from '../../domain/reports/class-report';
import type { Register } from '../../domain/reports/register';
import type { ShortageList, ShortageRow } from '../../domain/reports/shortage';
import type { Cell, Sheet } from './sheet';

const column = (width: number) => (heading: string) => ({ heading, width });

const STUDENT_COLUMNS = [column(18)('Roll Number'), column(28)('Name'), column(30)('Email')];
const FIGURE_COLUMNS = ['Attended', 'Total Sessions', 'Percentage', 'Standing'].map(column(12));

function figureCells({ attendedSessions, totalSessions, percentage, standing }: Figures): Cell[] {
  return [attendedSessions, totalSessions, percentage, STANDING_LABELS[standing]];
}

function aboutCounting(range: DateRange, asOf: Date, rules: CountingRules): Sheet['about'] {
  return [
    ['Dates', describeDates(range)],
    ['True as of', formatDateTime(asOf)],
    ['Rules', describeRules(rules)],
  ];
}

/** Programs look columns up by heading, so no two are alike. */
function sessionHeadings({ columns }: Register): string[] {
  const seen = new Map<string, number>();
  return columns.map(({ session: { startTime, periods } }) => {
    const when = formatDateTime(startTime);
    const nth = (seen.get(when) ?? 0) + 1;
    seen.set(when, nth);
    return `${when}${nth > 1 ? ` (${nth})` : ''}${periods > 1 ? `, ${periods} periods` : ''}`;
  });
}

export function registerSheet(register: Register, today: string): Sheet {
  const { class: taught, overall } = register;
  const lastCells = (figures: Figures) => [
    ...figureCells(figures),
    figures.broughtAttended,
    figures.broughtTotal,
    figures.broughtForwardLeftOut ? BROUGHT_FORWARD_LEFT_OUT : '',
  ];
  const rows = register.rows.items.map(({ student, outcomes, figures }) => [
    student.rollNumber,
    student.name,
    student.email,
    ...outcomes.map((outcome) => outcome && OUTCOME_NAMES[outcome][0]),
    ...lastCells(figures),
  ]);

  return {
    fileName: `register-${taught.subjectCode}-${today}`,
    columns: [
      ...STUDENT_COLUMNS,
      ...sessionHeadings(register).map(column(10)),
      ...FIGURE_COLUMNS,
      ...['Brought Forward Attended', 'Brought Forward Total'].map(column(12)),
      column(40)('Notes'),
    ],
    batches: [rows],
    totals: [
      'Total',
      null,
      null,
      ...register.columns.map(({ attended }) => attended),
      overall.attendedSessions,
      overall.totalSessions,
      overall.percentage,
    ],
    about: [
      ['Class', `${className(taught)}, ${taught.subjectCode}, ${taught.collegeLabel}`],
      ['Professor', taught.professor.name],
      ...aboutCounting(register, overall.asOf, rulesOf(taught)),
      ['Key', OUTCOME_KEY],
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
        figures.percentage,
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

  async function* batches() {
    // A row has cells for every subject, so few are laid out at once.
    for await (const rows of list.batches)
      for (let start = 0; start < rows.length; start += 100)
        yield rows.slice(start, start + 100).map(cellsOf);
  }

  return {
    fileName: `shortage-${today}`,
    columns: [
      ...STUDENT_COLUMNS,
      ...['Department', 'Batch', 'Section'].map(column(12)),
      ...FIGURE_COLUMNS,
      ...['Subjects Condonable', 'Subjects Below', 'Notes'].map(column(20)),
      ...list.subjects
        .flatMap(({ code }) => [`${code} Attended`, `${code} Total`, `${code} %`])
        .map(column(10)),
    ],
    batches: batches(),
    about: [
      ['College', list.college.name],
      ...aboutCounting(list, list.asOf, list.college),
      ...list.notes.map((note): [string, string] => ['Note', note]),
      ...list.subjects.map(({ code, name }): [string, string] => [code, name]),
    ],
  };
}

/** The report's table, headings first. It has a column of notes only when there is something to note. */
export function reportTable({ overall, rows }: ClassReport): Cell[][] {
  const noted = overall.broughtForwardLeftOut;
  return [
    ['Roll Number', 'Name', 'Email', 'Attended', 'Total Sessions', 'Percentage', ...(noted ? ['Notes'] : [])],
    ...rows.items.map(({ student, figures }) => [
      student.rollNumber ?? '',
      student.name,
      student.email,
      figures.attendedSessions,
      figures.totalSessions,
      figures.percentage,
      ...(noted ? [figures.broughtForwardLeftOut ? BROUGHT_FORWARD_LEFT_OUT : ''] : []),
    ]),
  ];
}
