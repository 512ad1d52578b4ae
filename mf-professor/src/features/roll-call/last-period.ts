import { formatDateTime, localDay } from '@haazir/shell/ui';
import { calledAt, type SavedRoll } from './draft';
import type { RollList } from './kept-lists';

/** The latest that is known of these students: the class's own last session, or today's roll of a class with most of them. */
export function lastPeriodOf(list: RollList, saved: SavedRoll[], now: number) {
  const sharesStudents = ({ studentIds }: SavedRoll) =>
    2 * list.students.filter(({ id }) => studentIds.includes(id)).length > list.students.length;
  const known = saved
    .filter(
      (roll) => roll.id === list.id || (localDay(calledAt(roll)) === localDay(now) && sharesStudents(roll)),
    )
    .map(({ className, marks, ...roll }) => ({
      className,
      at: calledAt(roll),
      absentIds: Object.keys(marks).filter((id) => marks[id] === 'absent' || marks[id] === 'excused'),
    }));
  // The server's has any corrections since, so it wins over this device's roll of the same session.
  const { lastSession } = list;
  if (lastSession) {
    const at = Date.parse(lastSession.startTime);
    known.push({ className: list.name, at: at + 1000, absentIds: lastSession.absentStudentIds });
  }
  const [latest] = known.sort((one, other) => other.at - one.at);
  return (
    latest && { absentIds: latest.absentIds, about: `${latest.className}, ${formatDateTime(latest.at)}` }
  );
}
