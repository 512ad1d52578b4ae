/** `npm run test:long` runs many more rounds, from a new seed, which TEST_SEED repeats. */
const LONG = process.env.npm_lifecycle_event === 'test:long';

export const SEED = Number(process.env.TEST_SEED ?? (LONG ? Date.now() % 2 ** 31 : 2030));
export const rounds = (quick, long) => (LONG ? long : quick);

if (LONG) process.stderr.write(`TEST_SEED=${SEED}\n`);
