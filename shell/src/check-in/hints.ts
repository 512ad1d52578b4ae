export const DIGITS_HINT =
  'Already logged in somewhere else on this phone? Open Haazir there and type the 6 digits.';
