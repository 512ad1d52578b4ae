import type { FIGURE_FIELDS } from '@haazir/schema';
import { isDay } from '../../../sheets/days';
import { nameOf, textsOf } from '../../../sheets/layout/header';
import type { Layout, Section, View, Warn } from '../../../sheets/layout/layout';
import { factInTitles } from '../../../sheets/layout/titles';
import { listed, quoted } from '../../../sheets/phrases';
import { unreadable } from '../../../sheets/sheet';
import {
  CODE_HEADINGS,
  mostly,
  PLACEMENT_HEADINGS,
  ROLL_HEADINGS,
  STUDENT_NAME,
  withLastingRoll,
} from '../common-columns';
import { codeIn, type CountGroup, countGroups, isPeriod } from './count-columns';
import { type DayColumn, dayColumnsOf, headingOf } from './register-columns';

export type FigureField = keyof typeof FIGURE_FIELDS;

/** A register's days, or else the column of a percentage that the counts should agree with. */
export interface FigureDetail {
  days?: DayColumn[];
  percent?: number;
  /** The counts were read, but there are days beside them. */
  hasDays?: boolean;
}

type FigureView = View<FigureField, FigureDetail>;

export const FRACTION = /^(\d+) ?(?:\/|out of|of) ?(\d+)(?: ?\(.*\))?$/;
const SUBJECT_HEADINGS = [
  ...CODE_HEADINGS,
  /^(class|classcode|subject|course)$/,
  /^(subject|course|paper)(name|title)$/,
];
const UNITS = '(total)?(noof|numberof)?(classes|sessions|lectures|periods|hours|hrs)?';
const AS_OF = /^(asof|ason|upto|till|through)(day|date)?$/;

/** The one group that stands for a subject: its total, or its only one. */
function totalAmong(groups: CountGroup[]): CountGroup {
  const isWhole = ({ isTotal, labels }: CountGroup) => isTotal && !labels.some(isPeriod);
  const choices = [
    groups,
    groups.filter(isWhole),
    groups.filter((group) => isWhole(group) && group.labels.length === 0),
    groups.filter(({ labels }) => labels.length === 0),
  ];
  const [only] = choices.find(({ length }) => length === 1) ?? [];
  if (only) return only;
  const labels = groups.flatMap(({ labels: [label] }) => (label ? quoted(label) : []));
  throw unreadable(
    `There are several sets of figures${labels.length > 0 ? `, for ${listed(labels)},` : ''} and no total. Add Total Held and Total Attended, or choose the columns.`,
  );
}

/** With subjects across the top, each has a view of its own. */
function countViews(
  section: Section<FigureField>,
  groups: CountGroup[],
  own: FigureView['columns'],
): FigureView[] {
  const viewOf = ({ held, attended, percent }: CountGroup, subjectCode?: string): FigureView => ({
    columns: { ...own, held, attended },
    given: { subjectCode },
    also: percent === undefined ? [] : [{ index: percent }],
    detail: { percent, hasDays: section.headings.some((heading) => heading.some(isDay)) },
  });
  const isShared = (label: string) => groups.every(({ labels }) => labels.includes(label));
  const subjectOf = ({ labels }: CountGroup) =>
    section.columns.subjectCode !== undefined
      ? undefined
      : (labels.map(codeIn).find(Boolean) ??
        labels.findLast(
          (label) =>
            !isShared(label) &&
            !isPeriod(label) &&
            !/^(theory|practicals?|lab|tutorials?|th|pr)$/i.test(label),
        ));
  const subjects = [...new Set(groups.flatMap((group) => subjectOf(group) ?? []))];
  return subjects.length === 0
    ? [viewOf(totalAmong(groups))]
    : subjects.map((subject) =>
        viewOf(totalAmong(groups.filter((group) => subjectOf(group) === subject)), subject),
      );
}

function viewsIn(
  section: Section<FigureField>,
  { latest, wantsRegister }: Options,
  warn: Warn,
): FigureView[] {
  const { headings, body, columns, chosen } = section;
  const { held, attended, ...own } = columns;
  if (chosen && held !== undefined && attended !== undefined && !wantsRegister) return [{ columns }];
  const taken = Object.values(own);
  const found = countGroups(headings, taken);
  // One column may hold both counts, as 18/30.
  const fractions = [...headings.keys()]
    .filter((index) => !taken.includes(index) && mostly(body, index, (cell) => FRACTION.test(cell)))
    .map((index): CountGroup => {
      const texts = textsOf(headings[index]);
      const isTotal = /total|overall/i.test(texts.join());
      return {
        held: index,
        attended: index,
        isTotal,
        labels: isTotal ? [] : texts.filter((text) => !/^(attend|present)/i.test(text)).reverse(),
      };
    });
  const whole = found.filter((group) => group.held !== undefined && group.attended !== undefined);
  const groups = whole.length > 0 ? whole : fractions;
  if (groups.length > 0 && !wantsRegister) return countViews(section, groups, own);

  const days = dayColumnsOf(section, taken, latest, warn);
  if (days.length > 0)
    return [
      {
        columns: own,
        also: days.map((day) => ({ index: day.index, heading: headingOf(day) })),
        detail: { days },
      },
    ];
  if (wantsRegister)
    throw unreadable(
      'No columns of dates were found. Sessions are made from a register: a row for each student, and a column for each date.',
    );
  const missing = (['held', 'attended'] as const).filter((kind) =>
    found.every((group) => group[kind] === undefined),
  );
  throw unreadable(
    `No column was found for the classes ${missing.join(' or ') || 'held and attended'}, among ${listed(headings.map((heading, index) => quoted(nameOf(heading, index))))}. Head them Held and Attended, or choose them.`,
  );
}

interface Options {
  /** The last day that a date with no year can be. */
  latest: string;
  wantsRegister: boolean;
}

export function figureLayout(options: Options): Layout<FigureField, FigureDetail> {
  return {
    headings: {
      rollNumber: ROLL_HEADINGS,
      name: [STUDENT_NAME, /^name$/],
      subjectCode: SUBJECT_HEADINGS,
      // These only help to find the header. The counts are chosen by their groups.
      held: [new RegExp(`^${UNITS}(held|conducted|taken|delivered|engaged)$`)],
      attended: [new RegExp(`^${UNITS}(attended|present)$`)],
      asOf: [AS_OF, /^(date|day)$/],
      section: PLACEMENT_HEADINGS.section,
      group: PLACEMENT_HEADINGS.group,
    },
    keys: ['rollNumber'],
    reconsider: withLastingRoll,
    viewsOf(section, warn) {
      const views = viewsIn(section, options, warn);
      if (section.columns.subjectCode !== undefined || views.some(({ given }) => given?.subjectCode))
        return views;
      const titled = factInTitles(
        section,
        SUBJECT_HEADINGS.filter((pattern) => !pattern.test('class')).concat(/^(subject|course)$/),
      );
      const subjectCode =
        codeIn(titled ?? section.tab) ??
        (titled && factInTitles(section, [...CODE_HEADINGS, /^subject(name)?$/]));
      if (subjectCode)
        warn(
          `The subject, ${quoted(subjectCode)}, was read from ${titled ? 'a title' : 'the name of the tab'}.`,
        );
      return views.map((view) => ({ ...view, given: { subjectCode } }));
    },
    expected: () =>
      'No column of roll numbers was found. Add a header row, such as: Roll No, Subject Code, Held, Attended, As Of.',
  };
}
