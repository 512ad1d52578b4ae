import type { User } from '../../../db/entities/user';
import { quoted } from '../../../sheets/phrases';
import { nameKey } from '../names';
import { partsOf } from './class-rows';

/** Gives the way to read a cell of teachers: the professors that it names, by address or by a name that only one has, or why it cannot. */
export function teacherFinder(professors: User[]): (cell: string) => User[] | string {
  const byEmail = new Map(professors.map((user) => [user.email, user]));
  const byName = new Map<string, User[]>();
  for (const user of professors)
    byName.set(nameKey(user.name), [...(byName.get(nameKey(user.name)) ?? []), user]);

  function find(one: string): User | string {
    if (one.includes('@'))
      return byEmail.get(one) ?? `${one} is not a professor of your college. Import or add them first.`;
    const [found, another] = byName.get(nameKey(one)) ?? [];
    if (another) return `Several professors are named ${quoted(one)}. Give the e-mail address.`;
    return (
      found ??
      `No professor of your college is named ${quoted(one)}. Import or add them first, or give the e-mail address.`
    );
  }

  return (cell) => {
    const addresses = cell
      .toLowerCase()
      .replaceAll('mailto:', '')
      .split(/[\s<>,;/()]+/)
      .filter((word) => word.includes('@'));
    const found = (addresses.length > 0 ? addresses : byName.has(nameKey(cell)) ? [cell] : partsOf(cell)).map(
      find,
    );
    return (
      found.find((each) => typeof each === 'string') ?? [
        ...new Set(found.filter((each) => typeof each !== 'string')),
      ]
    );
  };
}
