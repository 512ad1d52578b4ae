import { addDays, className, timetableDays } from '@haazir/schema';
import type { Class } from '../../../db/entities/class';
import type { Term } from '../../../db/entities/term';
import { mapInTurns } from '../../../scheduling/in-turns';
import type { Warn } from '../../../sheets/layout/layout';
import { listed, quoted } from '../../../sheets/phrases';
import type { ActorContext } from '../../core/context';
import { counted } from '../../core/domain-error';
import { clashesOf } from '../../timetable/clashes';
import { calendarOf } from '../../timetable/edit-calendar';
import { describeSlot } from '../../timetable/edit-slots';
import type { Slot } from '../../timetable/slot-rows';
import { slotsFrom } from '../../timetable/week';
import type { SlotPlan } from './plan-slots';

/** Days that no date follows, and clashes. */
export async function warnOfDoubts(
  context: ActorContext,
  term: Term,
  from: string,
  changed: Slot[],
  warn: Warn,
): Promise<void> {
  const calendar = await calendarOf(context, term);
  const followed = new Set(
    Array.from({ length: 200 }, (_, count) => calendar.followsOn(addDays(from, count))),
  );
  const unused = timetableDays().filter(
    (name) => !followed.has(name) && changed.some((slot) => slot.day === name),
  );
  if (unused.length > 0)
    warn(
      `No date of ${term.name} follows ${listed(unused)} yet, so those slots give no lectures. Set the teaching days under Calendar.`,
    );
  const [all, ids] = [await slotsFrom(context, from, term.id), new Set(changed.map((slot) => slot.id))];
  const [fresh, others] = [all.filter((slot) => ids.has(slot.id)), all.filter((slot) => !ids.has(slot.id))];
  // Only against later ones, so that a pair is named once.
  const clashes = await mapInTurns(fresh.slice(0, 3000), (slot, index) =>
    clashesOf(slot, [...others, ...fresh.slice(index + 1)])
      .slice(0, 1)
      .map((clash) => `${className(slot.class)}, ${describeSlot(slot)}: ${clash}`),
  );
  for (const clash of clashes.flat().slice(0, 10)) warn(`A clash. ${clash}`);
  if (clashes.flat().length > 10)
    warn(`There are ${clashes.flat().length - 10} more clashes, which the week's grid will show.`);
}

export function warnOfLeftOut(
  leftOut: Slot[],
  plans: SlotPlan[],
  classes: Class[],
  replace: boolean,
  warn: Warn,
): void {
  if (leftOut.length > 0) {
    const names = leftOut.map(
      (slot) =>
        `${classes.find((taught) => taught.id === slot.classId)?.subjectCode} on ${describeSlot(slot)}`,
    );
    warn(
      `These classes also have ${counted(leftOut.length, 'slot')} that the sheet does not, which will ${replace ? 'end' : 'stay'}: ${listed(names.map(quoted))}.`,
    );
  }
  const gaining = new Set(
    plans.filter(({ adds }) => adds).flatMap(({ slots }) => slots.map(({ classId }) => classId)),
  );
  if (!replace && leftOut.some(({ classId }) => gaining.has(classId)))
    warn(
      "A class that gains a slot keeps one that the sheet lacks. If that was moved, here or in the sheet, the class would meet at both times. Mend the sheet, or say that it is these classes' whole timetable.",
    );
}
