import { readFileSync } from 'node:fs';

const gateway = JSON.parse(readFileSync(new URL('gateway/package.json', import.meta.url), 'utf8'));
const TESTS = '**/*.test.{ts,tsx}';

export default {
  workspaces: {
    '.': {
      entry: [
        'bench/baseline.ts',
        'e2e/*.{spec,config}.ts',
        'e2e/kit/*.{cjs,mjs}',
        'e2e/kit/before-run.ts',
        'harness/check-code.mjs',
        'scripts/*.mjs',
        'docs/examples/*.mjs',
      ],
      // The packed file has no workspaces, so the root repeats what the gateway needs. Jest is run by its path.
      ignoreDependencies: [...Object.keys(gateway.dependencies), 'jest'],
    },
    schema: { entry: [TESTS], includeEntryExports: true },
    gateway: { entry: [TESTS, 'test/stored/*.ts', 'test/kit/*.{cjs,mjs}'] },
    shell: {
      entry: [
        TESTS,
        'src/{main.tsx,head-start.ts}',
        'src/old-phones/*.ts',
        'src/service-worker/{worker,switched-off}.ts',
        'sdk/build/inline-operations.mjs',
        'test/*.ts',
      ],
      includeEntryExports: true,
      // The names that the workers are built under.
      ignoreUnresolved: ['sw.js', 'sw-off.js'],
      // Imported by generated code.
      ignoreDependencies: ['@graphql-typed-document-node/core'],
    },
    // The kit that is compiled into a remote needs these, whether or not the remote's own code does.
    'mf-*': { entry: [TESTS, 'src/remote.tsx'], ignoreDependencies: ['@apollo/client', 'graphql'] },
  },
};
