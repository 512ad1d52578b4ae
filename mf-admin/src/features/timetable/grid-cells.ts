export interface Span {
  starts: string;
  ends: string;
}

export interface Period extends Span {
  name: string;
  isBreak: boolean;
}

interface GridColumn extends Span {
  period?: Period;
}

const overlap = (one: Span, other: Span) => one.starts < other.ends && other.starts < one.ends;

/** The bells' periods, cut and added to wherever a slot has times of its own. */
export function columnsFor(periods: Period[], slots: Span[]): GridColumn[] {
  const all = [...periods, ...slots];
  const times = [...new Set(all.flatMap(({ starts, ends }) => [starts, ends]))].sort();
  const isGap = (span: Span) =>
    !periods.some((period) => overlap(period, span)) &&
    !slots.some((slot) =>
      slot.starts === span.starts || slot.ends === span.ends ? overlap(slot, span) : false,
    );
  return times
    .slice(1)
    .map((ends, index) => ({ starts: times[index] ?? ends, ends }))
    .filter((span) => !isGap(span))
    .map((span) => ({ ...span, period: periods.find((period) => overlap(period, span)) }));
}

/** One day's row. Slots that overlap share a cell, which is as wide as they are together. */
export function cellsFor<Slot extends Span>(columns: GridColumn[], slots: Slot[]) {
  const cells: { column: GridColumn; index: number; width: number; slots: Slot[] }[] = [];
  for (const [index, column] of columns.entries()) {
    const [here, last] = [slots.filter((slot) => overlap(slot, column)), cells.at(-1)];
    if (last && here.some((slot) => last.slots.includes(slot)))
      Object.assign(last, { width: last.width + 1, slots: [...new Set([...last.slots, ...here])] });
    else cells.push({ column, index, width: 1, slots: here });
  }
  return cells;
}
