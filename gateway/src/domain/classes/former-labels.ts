import { type Placement, placementOf } from '@haazir/schema';
import { Class } from '../../db/entities/class';

const MOST_KEPT = 10;

export interface Allotted extends Placement {
  subjectCode: string;
}

export function formerLabelsOf({ allottedAs }: Class): Allotted[] {
  return JSON.parse(allottedAs ?? '[]') as Allotted[];
}

/** Called before a class's code or label is edited, so that importing the same allotment again still finds it. */
export function rememberLabel(taught: Class): void {
  const present = { subjectCode: taught.subjectCode, ...placementOf(taught) };
  const others = formerLabelsOf(taught).filter(
    (former) => JSON.stringify(former) !== JSON.stringify(present),
  );
  taught.allottedAs = JSON.stringify([...others, present].slice(-MOST_KEPT));
}
