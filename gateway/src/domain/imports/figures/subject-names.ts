import { monthIn } from '../../../sheets/days';

/** A code such as CS201 or 21MAT31 within a text. "Jul 2026" is none. */
export function codeIn(text: string): string | undefined {
  const found = [...text.matchAll(/\b(?:\d{2})?([A-Z]{2,6})[ -]?\d{2,5}[A-Z]{0,2}\d?\b/gi)];
  return found.find(
    ([, letters = '']) =>
      !monthIn(letters) &&
      !/^(sem|week|term|year|sheet|table|page|batch|upto|till|as|on|to|of|ay|room|max|held)$/i.test(letters),
  )?.[0];
}

export const saysLab = (text: string) => /\b(lab|laboratory|practicals?)\b|^pr$|\(pr?\)/i.test(text);

/** The code within a text, and whether it is that subject's lab. */
export function subjectIn(text: string): string | undefined {
  const code = codeIn(text);
  return code && saysLab(text) ? `${code} Lab` : code;
}

export interface Named {
  subjectCode: string;
  subjectName: string;
  group?: string | null;
}

const plain = (text: string) => text.toLowerCase().replace(/[\s.-]/g, '');

/** "CS201 Lab" never names the lecture class of CS201. */
export function isNamed({ subjectCode, subjectName, group }: Named, subject: string): boolean {
  const is = (said?: string) =>
    said !== undefined && [subjectCode, subjectName].some((own) => plain(said) === plain(own));
  if (is(subject)) return true;
  if (saysLab(subject) && !group && !saysLab(subjectName)) return false;
  return is(codeIn(subject) ?? subject.replace(/ Lab$/, ''));
}
