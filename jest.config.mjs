import { readFileSync } from 'node:fs';

const gatewaySwc = JSON.parse(readFileSync(new URL('gateway/swc.json', import.meta.url), 'utf8'));
const browserSwc = {
  jsc: { parser: { syntax: 'typescript', tsx: true }, transform: { react: { runtime: 'automatic' } } },
};

const project = (name, swc, rest) => ({
  displayName: name,
  roots: [`<rootDir>/${name}`],
  testMatch: ['**/*.test.ts?(x)'],
  transform: { '\\.tsx?$': ['@swc/jest', swc] },
  ...rest,
});

const frontend = (name) =>
  project(name, browserSwc, {
    testEnvironment: 'jsdom',
    setupFilesAfterEnv: ['<rootDir>/shell/test/browser-setup.ts'],
    moduleNameMapper: { '\\.css$': '<rootDir>/shell/test/no-styles.ts' },
  });

// `npm test` passes --liftoff-only: optimising the embedded database costs as much as it saves.
export default {
  testTimeout: 60_000,
  // The embedded database's memory is not given back between test files.
  workerIdleMemoryLimit: '1500MB',
  maxWorkers: 2,
  testSequencer: '<rootDir>/gateway/test/kit/longest-first.mjs',
  projects: [
    project('schema', gatewaySwc),
    project('gateway', gatewaySwc, {
      roots: ['<rootDir>/gateway/src'],
      // The XML parser comes only as an ES module.
      transform: { '\\.tsx?$|/saxen/.*\\.js$': ['@swc/jest', gatewaySwc] },
      transformIgnorePatterns: ['/node_modules/(?!saxen/)'],
    }),
    project('gateway', gatewaySwc, {
      roots: ['<rootDir>/gateway/test'],
      testEnvironment: '<rootDir>/harness/jest/environment.cjs',
      runtime: '<rootDir>/harness/jest/runtime.cjs',
      globalSetup: '<rootDir>/gateway/test/kit/before-run.ts',
      globalTeardown: '<rootDir>/gateway/test/kit/after-run.ts',
      setupFilesAfterEnv: ['set-up.ts', 'remembered-argon2.cjs'].map(
        (name) => `<rootDir>/gateway/test/kit/${name}`,
      ),
      // What needs a PostgreSQL server runs only when there is one.
      testPathIgnorePatterns: process.env.TEST_DATABASE_URL ? [] : ['/test/postgresql/'],
    }),
    ...['shell', 'mf-professor', 'mf-student', 'mf-admin'].map(frontend),
  ],
};
