import {
  describeDates,
  describeRules,
  ELIGIBILITY_LABELS,
  formatDateTime,
  formatMonth,
  placementKey,
  placementLabel,
  STANDING_LABELS,
} from '@haazir/schema';
import { inParts, mapInTurns } from '../../scheduling/in-turns';
import type { About, Cell, Sheet, Tab } from '../../sheets/write/download';
import type { EligibilityList, EligibilityRow, SubjectLine } from './eligibility';
import type { readMonthly } from './monthly';

const columnsOf = (width: number, ...headings: string[]) => headings.map((heading) => ({ heading, width }));
const STUDENT = [...columnsOf(16, 'Roll Number'), ...columnsOf(28, 'Name')];
const STUDENT_AND_SUBJECT = [
  ...STUDENT,
  ...columnsOf(28, 'Email'),
  ...columnsOf(12, 'Department', 'Batch', 'Section', 'Subject Code'),
  ...columnsOf(28, 'Subject'),
];
const NO_SESSIONS = 'No sessions yet';

const percentageCell = ({ total, percentage }: SubjectLine) => (total > 0 ? percentage : NO_SESSIONS);

/** A row for each student and subject, and one for each student's overall figure. */
function* bySubject(
  lines: EligibilityList['lines'],
  cellsOf: (line: SubjectLine, row: EligibilityRow) => Cell[],
): Generator<Cell[][]> {
  for (const part of inParts(lines, 50))
    yield part.flatMap((make) => {
      const row = make();
      const { rollNumber, name, email, department, batch, section } = row.student;
      return row.subjects.map((line) => [
        rollNumber,
        name,
        email,
        department,
        batch?.toString(),
        section,
        line.code,
        line.name,
        ...cellsOf(line, row),
      ]);
    });
}

export function aboutList(list: EligibilityList): About {
  return [
    ['College', list.collegeName],
    ...list.terms.flatMap((term): About => [
      ['Term', term.name],
      ['Rules', describeRules(term)],
    ]),
    ['Dates', describeDates(list)],
    ['True as of', formatDateTime(list.asOf, list.timeZone)],
    ...list.notes.map((note): About[number] => ['Note', note]),
  ];
}

const fileNameOf = (kind: string, { term }: EligibilityList, today: string) =>
  [kind, term?.name, today].filter(Boolean).join('-');

export function eligibilitySheet(list: EligibilityList, today: string): Sheet {
  return {
    fileName: fileNameOf('eligibility', list, today),
    columns: [
      ...STUDENT_AND_SUBJECT,
      ...columnsOf(
        12,
        'Attended',
        'Total Sessions',
        'Percentage',
        'Required',
        'Standing',
        'Eligibility',
        'Internal Marks',
      ),
      ...columnsOf(40, 'Remarks'),
    ],
    batches: bySubject(list.lines, (line, { remarks }) => [
      line.attended,
      line.total,
      percentageCell(line),
      line.requiredPercentage,
      line.total > 0 ? STANDING_LABELS[line.standing] : NO_SESSIONS,
      line.total > 0 ? ELIGIBILITY_LABELS[line.eligibility] : NO_SESSIONS,
      line.internalMarks,
      remarks,
    ]),
    about: aboutList(list),
  };
}

export function monthlySheet(list: Awaited<ReturnType<typeof readMonthly>>, today: string): Sheet {
  const headings = list.months.flatMap(({ from }) => [
    `${formatMonth(from)} Attended`,
    `${formatMonth(from)} Total`,
  ]);
  return {
    fileName: fileNameOf('monthly', list, today),
    columns: [
      ...STUDENT_AND_SUBJECT,
      ...columnsOf(
        12,
        ...headings,
        'Adjustment to Attended',
        'Adjustment to Total',
        'Attended',
        'Total Sessions',
        'Percentage',
      ),
    ],
    batches: bySubject(list.lines, (line, { student }) => {
      const months = list.months.map(({ counts }) => counts.get(student.id)?.[line.code.toLowerCase()]);
      const sumOf = (index: 0 | 1) => months.reduce((sum, month) => sum + (month?.[index] ?? 0), 0);
      return [
        ...months.flatMap((month) => month ?? [null, null]),
        line.attended - sumOf(0),
        line.total - sumOf(1),
        line.attended,
        line.total,
        percentageCell(line),
      ];
    }),
    about: [
      ...aboutList(list),
      [
        'Note',
        'Each month is counted by itself. The adjustment holds figures brought forward, and what changes when lates and the cap on duty leave are counted over all the dates at once.',
      ],
    ],
  };
}

/** A tab for each section, with only the subjects that its students take. */
export async function sectionTabs({ lines, subjects }: EligibilityList): Promise<Tab[]> {
  const sections = new Map<
    string,
    { name: string; codes: Set<string>; hasMarks: boolean; lines: EligibilityList['lines'] }
  >();
  await mapInTurns(lines, (make) => {
    const { student, subjects: own } = make();
    const place = { ...student, group: null };
    const section = sections.get(placementKey(place)) ?? {
      name: placementLabel(place) || 'No section',
      codes: new Set(),
      hasMarks: false,
      lines: [],
    };
    sections.set(placementKey(place), section);
    section.lines.push(make);
    for (const { code, internalMarks } of own) {
      section.codes.add(code);
      section.hasMarks ||= internalMarks !== null;
    }
  });
  if (sections.size === 0) return [{ name: 'No students', columns: STUDENT, batches: [] }];
  return [...sections.values()]
    .sort((one, other) => one.name.localeCompare(other.name, 'en', { numeric: true }))
    .map(({ name, codes, hasMarks, lines: own }) => {
      const taken = subjects.filter(({ code }) => codes.has(code)).map(({ code }) => code);
      const parts = ['Attended', 'Total', '%', ...(hasMarks ? ['Marks'] : [])];
      function cellsOf({ student, eligibility, subjects: all, remarks }: EligibilityRow): Cell[] {
        const figures = (line?: SubjectLine) => [
          line?.attended,
          line?.total,
          line?.total ? line.percentage : null,
          line?.internalMarks,
        ];
        return [
          student.rollNumber,
          student.name,
          ...taken.flatMap((code) => figures(all.find((line) => line.code === code)).slice(0, parts.length)),
          ...figures(all.at(-1)).slice(0, 3),
          all.some(({ total }) => total > 0) ? ELIGIBILITY_LABELS[eligibility] : NO_SESSIONS,
          all.flatMap((line) => (line.eligibility === 'short' ? line.code : [])).join(', '),
          remarks,
        ];
      }
      function* batches() {
        for (const part of inParts(own, 100)) yield part.map((make) => cellsOf(make()));
      }
      const headings = [
        ...taken.flatMap((code) => parts.map((part) => `${code} ${part}`)),
        'Overall Attended',
        'Overall Total',
        'Overall %',
      ];
      return {
        name,
        columns: [
          ...STUDENT,
          ...columnsOf(10, ...headings, 'Eligibility'),
          ...columnsOf(22, 'Short In'),
          ...columnsOf(40, 'Remarks'),
        ],
        batches: batches(),
      };
    });
}
