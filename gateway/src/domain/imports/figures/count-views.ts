import { isDay } from '../../../sheets/days';
import { textsOf } from '../../../sheets/layout/header';
import type { Section, Warn } from '../../../sheets/layout/layout';
import { listed, quoted } from '../../../sheets/phrases';
import { type SheetRow, unreadable } from '../../../sheets/sheet';
import { mostly } from '../common-columns';
import { type CountGroup, isPeriod } from './count-columns';
import { heldInTitles } from './figure-banners';
import type { FigureField, FigureView } from './figure-fields';
import { saysLab, subjectIn } from './subject-names';

export const FRACTION = /^(\d+) ?(?:\/|out of|of) ?(\d+)(?: ?\(.*\))?$/;
const OUT_OF = / ?\((?:max\.?|out of|held)?[ :]*(\d+)\)$/i;

/** A column that is a group by itself. */
function groupAt({ headings }: Section<FigureField>, index: number): CountGroup {
  const texts = textsOf(headings[index]).map((text) => text.replace(OUT_OF, ''));
  const isTotal = /\b(total|overall)\b(?! [a-z]+ [a-z]+)/i.test(texts.join());
  const labels = isTotal ? [] : texts.filter((text) => !/^(classes )?(attend|present)/i.test(text)).reverse();
  return { attended: index, isTotal, labels };
}

/** Columns that hold both counts, as 18/30. Beside one that mostly does, a few such cells are enough. */
export function fractionGroups(section: Section<FigureField>, free: number[]): CountGroup[] {
  const { body } = section;
  if (!free.some((index) => mostly(body, index, (cell) => FRACTION.test(cell)))) return [];
  return free
    .filter((index) => body.slice(0, 200).some(({ cells }) => FRACTION.test(cells[index] ?? '')))
    .map((index) => ({ ...groupAt(section, index), held: index }));
}

/** Groups with one count missing, which is said once for everyone, or follows from the absences. */
export function partialGroups(
  section: Section<FigureField>,
  free: number[],
  found: CountGroup[],
  heldRow: SheetRow | undefined,
  warn: Warn,
): CountGroup[] {
  const saidOnce = free.flatMap((index) => {
    const texts = textsOf(section.headings[index]);
    const heldByAll = heldRow?.cells[index] ?? texts.map((text) => OUT_OF.exec(text)?.[1]).find(Boolean);
    return /^\d+$/.test(heldByAll ?? '') && !/%|percent|absen|marks/i.test(texts.join())
      ? { ...groupAt(section, index), heldByAll }
      : [];
  });
  if (saidOnce.length > 0) {
    warn(
      `The classes held were read from ${heldRow ? `line ${heldRow.line}` : 'the headings'}, and each student's numbers as the classes attended.`,
    );
    return saidOnce;
  }
  const [heldByAll, [only, another]] = [
    heldInTitles(section),
    found.filter(({ attended }) => attended !== undefined),
  ];
  if (heldByAll && only && !another) {
    warn(`The classes held, ${heldByAll}, were read from a title.`);
    return [{ ...only, heldByAll }];
  }
  const byAbsence = found.filter(
    ({ held, attended, absent }) => absent !== undefined && (held ?? attended) !== undefined,
  );
  for (const { held } of byAbsence)
    warn(
      held === undefined
        ? 'Held was taken to be present and absent together.'
        : 'Attended was taken to be held, less absent.',
    );
  return byAbsence;
}

/** The one group that stands for a subject: its total, or its only one. */
function totalAmong(groups: CountGroup[]): CountGroup {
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

const isWhole = ({ isTotal, labels }: CountGroup) => isTotal && !labels.some(isPeriod);
const isPart = (label: string) => /^(theory|practicals?|lab|tutorials?|th|pr)$/i.test(label);

/** With subjects across the top, each has a view of its own, and so has a subject's lab if no total takes it in. */
export function countViews(
  section: Section<FigureField>,
  groups: CountGroup[],
  own: FigureView['columns'],
): FigureView[] {
  function viewOf(
    { held, attended, percent, heldByAll, ...group }: CountGroup,
    subjectCode?: string,
  ): FigureView {
    const absent = (held ?? heldByAll) === undefined || attended === undefined ? group.absent : undefined;
    return {
      columns: { ...own, ...(held !== undefined && { held }), ...(attended !== undefined && { attended }) },
      given: { subjectCode, held: heldByAll },
      also: [
        ...(percent === undefined ? [] : [{ index: percent }]),
        ...(absent === undefined ? [] : [{ index: absent, heading: 'Absent' }]),
      ],
      detail: { percent, absent, hasDays: section.headings.some((heading) => heading.some(isDay)) },
    };
  }
  const isShared = (label: string) => groups.every(({ labels }) => labels.includes(label));
  const namedBy = ({ labels }: CountGroup) =>
    section.columns.subjectCode !== undefined
      ? undefined
      : (labels.map(subjectIn).find(Boolean) ??
        labels.findLast((label) => !isShared(label) && !isPeriod(label) && !isPart(label)));
  const totalled = new Set(
    groups.filter((group) => isWhole(group) && !group.labels.some(isPart)).map(namedBy),
  );
  function subjectOf(group: CountGroup) {
    const named = namedBy(group);
    const isLab = group.labels.some((label) => isPart(label) && saysLab(label));
    return named && isLab && !saysLab(named) && !totalled.has(named) ? `${named} Lab` : named;
  }
  const subjects = [...new Set(groups.flatMap((group) => subjectOf(group) ?? []))];
  return subjects.length === 0
    ? [viewOf(totalAmong(groups))]
    : subjects.map((subject) =>
        viewOf(totalAmong(groups.filter((group) => subjectOf(group) === subject)), subject),
      );
}
