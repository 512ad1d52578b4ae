import { headingKey, nameOf, textsOf } from '../../../sheets/layout/header';
import type { Layout, Section, Warn } from '../../../sheets/layout/layout';
import { listed, quoted } from '../../../sheets/phrases';
import { type SheetRow, unreadable } from '../../../sheets/sheet';
import {
  CODE_HEADINGS,
  PLACEMENT_HEADINGS,
  ROLL_HEADINGS,
  STUDENT_NAME,
  withLastingRoll,
} from '../common-columns';
import { countGroups } from './count-columns';
import { countViews, fractionGroups, partialGroups } from './count-views';
import { dayInTitles, figureBannerKind, subjectInTitles } from './figure-banners';
import type { FigureDetail, FigureField, FigureView } from './figure-fields';
import { dayColumnsOf, headingOf } from './register-columns';
import { subjectIn } from './subject-names';

const UNITS = '(total)?(noof|numberof)?(classes|sessions|lectures|periods|hours|hrs)?';
const AS_OF = /^(asof|ason|upto|till|through)(day|date)?$/;

interface Options {
  today: string;
  /** The day that the user gave. */
  asOf?: string;
  wantsRegister: boolean;
}

/** One view, or one for each subject where the dates have subjects under them. */
function registerViews(
  section: Section<FigureField>,
  own: FigureView['columns'],
  free: number[],
  latest: string,
  warn: Warn,
): FigureView[] {
  const { headings, banners } = section;
  const subjectAt = (index: number) => subjectIn(banners.get('subjects')?.cells[index] ?? '');
  const total = free.find((index) =>
    /^(total|(total)?(classes|days)?(present|attended))$/.test(headingKey(textsOf(headings[index]).at(-1))),
  );
  const subjects = [...new Set(free.map(subjectAt))];
  const views = subjects.flatMap((subjectCode): FigureView | [] => {
    const days = dayColumnsOf(
      section,
      free.filter((index) => subjectAt(index) === subjectCode),
      latest,
      warn,
    );
    const also = days.map((day) => ({ index: day.index, heading: headingOf(day) }));
    if (days.length === 0) return [];
    return (subjectCode ?? total === undefined)
      ? { columns: own, given: { subjectCode }, also, detail: { days } }
      : { columns: own, also: [...also, { index: total ?? 0 }], detail: { days, total } };
  });
  const hours = banners.get('held');
  if (hours && views.some(({ detail }) => detail?.days?.some(({ index }) => Number(hours.cells[index]) > 1)))
    warn(
      `Line ${hours.line} gives some dates several periods, but each column was counted as one lecture. Repeat a column to count it twice.`,
    );
  return views;
}

function viewsIn(
  section: Section<FigureField>,
  { today, asOf, wantsRegister }: Options,
  heldRow: SheetRow | undefined,
  warn: Warn,
): FigureView[] {
  const { headings, columns, chosen } = section;
  const { held, attended, ...own } = columns;
  if (chosen && held !== undefined && attended !== undefined && !wantsRegister) return [{ columns }];
  const taken = Object.values(own);
  const free = [...headings.keys()].filter((index) => !taken.includes(index));
  const found = countGroups(headings, taken);
  const whole = found.filter((group) => group.held !== undefined && group.attended !== undefined);
  const groups = whole.length > 0 ? whole : fractionGroups(section, free);
  if (groups.length > 0 && !wantsRegister) {
    if (groups.some((group) => headings[group.attended ?? -1]?.includes('A')))
      warn('“A” was read as attended, and not as absent.');
    return countViews(section, groups, own);
  }

  const registers = registerViews(section, own, free, asOf ?? today, warn);
  if (registers.length > 0) return registers;
  if (wantsRegister)
    throw unreadable(
      'No columns of dates were found. Sessions are made from a register: a row for each student, and a column for each date.',
    );
  const partial = partialGroups(section, free, found, heldRow, warn);
  if (partial.length > 0) return countViews(section, partial, own);
  const missing = (['held', 'attended'] as const).filter((kind) =>
    found.every((group) => group[kind] === undefined),
  );
  throw unreadable(
    `No column was found for the classes ${missing.join(' or ') || 'held and attended'}, among ${listed(headings.map((heading, index) => quoted(nameOf(heading, index))))}. Head them Held and Attended, or choose them.`,
  );
}

export function figureLayout(options: Options): Layout<FigureField, FigureDetail> {
  // Rows of classes held stand over their students or under them, and a tab's first table shows which.
  const heldIsAbove = new Map<string, boolean>();
  function heldRowOf({ tab, banners, closer }: Section<FigureField>): SheetRow | undefined {
    if (!heldIsAbove.has(tab)) heldIsAbove.set(tab, banners.has('held'));
    return !heldIsAbove.get(tab) && closer?.[0] === 'held' ? closer[1] : banners.get('held');
  }

  return {
    headings: {
      rollNumber: ROLL_HEADINGS,
      name: [STUDENT_NAME, /^name$/],
      subjectCode: [
        ...CODE_HEADINGS,
        /^(class|classcode|subject|course)$/,
        /^(subject|course|paper)(name|title)$/,
      ],
      // These only help to find the header. The counts are chosen by their groups.
      held: [new RegExp(`^${UNITS}(held|conducted|taken|delivered|engaged)$`)],
      attended: [new RegExp(`^${UNITS}(attended|present)$`)],
      asOf: [AS_OF, /^(date|day)$/],
      section: PLACEMENT_HEADINGS.section,
      group: PLACEMENT_HEADINGS.group,
    },
    keys: ['rollNumber'],
    reconsider: withLastingRoll,

    bannerKind: figureBannerKind,
    viewsOf(section, warn) {
      const { columns } = section;
      const views = viewsIn(section, options, heldRowOf(section), warn);
      const hasSubject = columns.subjectCode !== undefined || views.some(({ given }) => given?.subjectCode);
      const hasDay =
        columns.asOf !== undefined || options.asOf !== undefined || views.some(({ detail }) => detail?.days);
      const titled = {
        ...(!hasSubject && { subjectCode: subjectInTitles(section, warn) }),
        ...(!hasDay && { asOf: dayInTitles(section, warn) }),
      };
      return views.map((view) => ({ ...view, given: { ...view.given, ...titled } }));
    },
    expected: () =>
      'No column of roll numbers was found. Add a header row, such as: Roll No, Subject Code, Held, Attended, As Of.',
  };
}
