/** Text that sorts as people expect, with CS2 before CS10: each run of digits is led by its length. */
export function naturalKey(text: string): string {
  return text
    .toLowerCase()
    .replace(/0*(\d+)/g, (_run, digits: string) => String(digits.length).padStart(2, '0') + digits);
}
