import type { Class } from '../../../db/entities/class';
import { saysLab } from '../figures/subject-names';

// What a grid's cell may say besides its subject.

const GROUP = /\b[A-Z]\d\b/;
const ROOM =
  /\b(?:[Rr]oom|ROOM|[Hh]all|HALL)(?: ?[Nn][Oo]\b)?[ .:-]*[\w-]*\d\w*|\b[A-Z]{1,4}-\d{1,4}[A-Z]?\b/g;

/** One text for each lab group of "DS Lab (A1) / OS Lab (A2)". Any other cell stays whole. */
export function labsIn(text: string): string[] {
  const isLab = (part: string) => GROUP.test(part) && saysLab(part);
  const parts = [text.split('/'), text.slice(0, 200).split(/(?<=\b[A-Z]\d\)?)[ ,;]+/)].find(
    (some) => some.length > 1 && some.length <= 8 && some.every(isLab),
  );
  return parts?.map((part) => part.trim()) ?? [text];
}

/** Such as LH-204 or Room 12, unless that is how one of its classes is named. */
export function roomIn(text: string, classes: Class[]): string | undefined {
  const plain = (name: string) => name.toLowerCase().replace(/[ .-]/g, '');
  const names = classes.map((taught) => plain([taught.subjectCode, taught.subjectName, taught.group].join()));
  const rooms = text
    .slice(0, 200)
    .match(ROOM)
    ?.filter((room) => !names.some((name) => name.includes(plain(room))));
  return rooms?.length === 1 && text.trim() !== rooms[0] ? rooms[0]?.slice(0, 32) : undefined;
}
