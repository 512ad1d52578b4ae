import type { TIMETABLE_FIELDS } from '@haazir/schema';
import { loneText } from '../../../sheets/layout/banners';
import { columnsUnder, headingsOf } from '../../../sheets/layout/header';
import type { Layout } from '../../../sheets/layout/layout';
import { HEADER_WITHIN, SheetRow, unreadable } from '../../../sheets/sheet';
import {
  batchOrGroup,
  CODE_HEADINGS,
  PLACEMENT_HEADINGS,
  placementBanner,
  placementInTitles,
} from '../common-columns';
import { unfoldGrids } from './grid';

export type TimetableField = keyof typeof TIMETABLE_FIELDS;

const HEADER = 'Day, From, To, Subject Code, Section, Room';

function headsAList(row: SheetRow): boolean {
  const { day, subject } = columnsUnder(headingsOf([row]), TIMETABLE_LAYOUT);
  return day !== undefined && subject !== undefined;
}

export const TIMETABLE_LAYOUT: Layout<TimetableField> = {
  headings: {
    day: [/^(days?|weekday|dayof(the)?week|dayorder|timetableday)$/],
    from: [/^(from|start|starts|begins?)(time|sat|at)?$|^timefrom$/],
    to: [/^(to|end|ends|until|till)(time|sat|at)?$|^timeto$/],
    hour: [/^(time|timings?|timeslot)$/, /^(hour|period|slot)(no|number|name)?$/],
    subject: [...CODE_HEADINGS, /^(subject|course|paper)(name|title)?$/],
    ...PLACEMENT_HEADINGS,
    section: [...PLACEMENT_HEADINGS.section, /^(students?sets?|students|class)$/],
    room: [/^(room|classroom|hall|venue|location)(no|number|name)?$/],
    teacher: [/^(teachers?|professor|faculty|instructor|staff)(name|e?mail)?$/],
    periods: [/^(noof)?periods$/],
    tags: [/^(activitytags?|type)$/],
    activity: [/^activityid$/],
  },
  keys: ['day', 'subject'],
  reshape: (tab, warn) => (tab.rows.slice(0, HEADER_WITHIN).some(headsAList) ? tab : unfoldGrids(tab, warn)),
  bannerKind: (row) => placementBanner(loneText(row)),
  reconsider: ({ columns, body }) => batchOrGroup(columns, body),
  viewsOf(section, warn) {
    const { day, from, hour, subject } = section.columns;
    const lacking =
      day === undefined
        ? 'days'
        : (from ?? hour) === undefined
          ? 'times'
          : subject === undefined
            ? 'subjects'
            : undefined;
    if (lacking)
      throw unreadable(`No column of ${lacking} was found. Head the columns ${HEADER}, or choose them.`);
    return [{ columns: section.columns, given: placementInTitles(section, warn) }];
  },
  expected: () => `This is neither a grid of days by periods, nor a list with a header such as: ${HEADER}.`,
};
