import {
  className,
  formatBell,
  labelKey,
  type Placement,
  placementKey,
  placementLabel,
} from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import type { User } from '../../db/entities/user';
import type { Slot } from './slot-rows';

export interface ClassSlot extends Slot {
  class: Class;
}

const PARTS = ['department', 'batch', 'section', 'group'] as const;

/** Going by their labels, which must have something in common and nothing at odds. */
function shareStudents(one: Placement, other: Placement): boolean {
  const both = PARTS.filter((part) => one[part] && other[part]);
  return (
    both.length > 0 &&
    both.every((part) => placementKey({ [part]: one[part] }) === placementKey({ [part]: other[part] }))
  );
}

type Meeting = Pick<ClassSlot, 'class' | 'starts' | 'ends' | 'room'> & { teacher?: User };

export function clashOf(one: Meeting, other: Meeting): string | undefined {
  const teacher = one.teacher ?? one.class.professor;
  const [sameTeacher, sameRoom] = [
    teacher === (other.teacher ?? other.class.professor),
    labelKey(one.room ?? '') === labelKey(other.room ?? ''),
  ];
  const what = () => `${className(other.class)} at ${formatBell(other.starts)}`;
  if (one.class.id === other.class.id) return `This class also meets at ${formatBell(other.starts)}.`;
  // They are taught together.
  if (sameTeacher && sameRoom && one.starts === other.starts && one.ends === other.ends) return undefined;
  if (sameTeacher) return `${teacher.name} also has ${what()}.`;
  if (sameRoom && one.room) return `${one.room} also has ${what()}.`;
  return shareStudents(one.class, other.class)
    ? `${placementLabel(one.class)} also has ${what()}.`
    : undefined;
}

/** Sentences about the others that need its professor, its room or its students at the same time. */
export function clashesOf(slot: ClassSlot, all: ClassSlot[]): string[] {
  return all
    .filter(
      (other) =>
        other.day === slot.day &&
        other.starts < slot.ends &&
        slot.starts < other.ends &&
        other.id !== slot.id &&
        other.firstDay <= (slot.lastDay ?? '9') &&
        slot.firstDay <= (other.lastDay ?? '9'),
    )
    .flatMap((other) => clashOf(slot, other) ?? [])
    .slice(0, 5);
}
