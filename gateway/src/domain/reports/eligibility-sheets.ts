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
    ...list.terms.map((term): About[number] => ['Term', `${term.name}: ${describeRules(term)}`]),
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
    ],
    batches: bySubject(list.lines, (line) => [
      line.attended,
      line.total,
      percentageCell(line),
      line.requiredPercentage,
      line.total > 0 ? STANDING_LABELS[line.standing] : NO_SESSIONS,
      ELIGIBILITY_LABELS[line.eligibility],
      line.internalMarks,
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
      ...columnsOf(12, ...headings, 'Attended', 'Total Sessions', 'Percentage'),
    ],
    batches: bySubject(list.lines, (line, { student }) => [
      ...list.months.flatMap(
        ({ counts }) => counts.get(student.id)?.[line.code.toLowerCase()] ?? [null, null],
      ),
      line.attended,
      line.total,
      percentageCell(line),
    ]),
    about: [
      ...aboutList(list),
      [
        'Note',
        'Each month is counted by itself. The last columns also hold figures brought forward, and apply any limit on lates or duty leave to all the dates at once.',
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
      function cellsOf({ student, eligibility, subjects: all }: EligibilityRow): Cell[] {
        const figures = (line?: SubjectLine) => [
          line?.attended,
          line?.total,
          line?.total ? line.percentage : null,
          line?.internalMarks,
        ];
        const named = (wanted: string) =>
          all.flatMap((line) => (line.eligibility === wanted ? line.code : [])).join(', ');
        return [
          student.rollNumber,
          student.name,
          ...taken.flatMap((code) => figures(all.find((line) => line.code === code)).slice(0, parts.length)),
          ...figures(all.at(-1)).slice(0, 3),
          ELIGIBILITY_LABELS[eligibility],
          named('short'),
          named('condoned'),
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
          ...columnsOf(22, 'Short In', 'Condoned In'),
        ],
        batches: batches(),
      };
    });
}
