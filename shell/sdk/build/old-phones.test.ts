import { execFileSync } from 'node:child_process';

// In a process of its own, because the build's modules are not for Jest's loader.
function tooNewIn(samples) {
  const script = `import('./shell/sdk/build/old-phones.mjs').then(({ tooNewIn }) => console.log(JSON.stringify(${JSON.stringify(samples)}.map(tooNewIn))))`;
  return JSON.parse(
    execFileSync(process.execPath, ['-e', script], { cwd: `${__dirname}/../../..` }).toString(),
  );
}

test('the build names what the oldest phones lack, and lets through what they have or are given', () => {
  const samples = {
    'structuredClone(a); a.findLast(b); Array.fromAsync': ['structuredClone', '.findLast', 'Array.fromAsync'],
    'AbortSignal.timeout(5); crypto.randomUUID()': ['AbortSignal.timeout', '.randomUUID'],
    '/(?<!a)b/.test(c)': ['a lookbehind'],
    'class A { static {} }': [expect.stringContaining('syntax after ES2021')],
    'a ??= b?.flatMap(c).at(-1); Object.hasOwn(a, b)': [],
  };
  expect(tooNewIn(Object.keys(samples))).toEqual(Object.values(samples));
});
