const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const packages = (...names) => `node_modules/(${names.join('|')})/`;

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('everything-resolves', { pathNot: '/generated/' }, { couldNotResolve: true }),
    forbid('schema-needs-zod-alone', { path: '^schema/' }, { pathNot: ['^schema/', packages('zod')] }),
    forbid('gateway-imports-no-frontend', { path: '^gateway/src/' }, { path: '^(shell|mf-)' }),
    forbid(
      'db-is-the-lowest-layer',
      { path: '^gateway/src/db/' },
      { path: '^gateway/src/', pathNot: '^gateway/src/(db/|operator-error)' },
    ),
    forbid(
      'domain-knows-no-transport',
      { path: '^gateway/src/domain/' },
      { path: '^gateway/src/', pathNot: '^gateway/src/(db|domain|sheets)/' },
    ),
    forbid(
      'domain-knows-no-framework',
      { path: '^gateway/src/(domain|db)/' },
      { path: packages('fastify', '@fastify', 'type-graphql', 'graphql', '@apollo') },
    ),
    forbid(
      'transports-stay-apart',
      { path: '^gateway/src/(graphql|rest)/' },
      { path: '^gateway/src/(graphql|rest)/', pathNot: '^gateway/src/$1/' },
    ),
    forbid(
      'transports-use-no-orm',
      { path: '^gateway/src/(graphql|rest)/' },
      { path: packages('@mikro-orm', 'pg') },
    ),
    forbid(
      'transports-use-entity-types-only',
      { path: '^gateway/src/(graphql|rest)/' },
      { path: '^gateway/src/db/', dependencyTypesNot: ['type-only'] },
    ),
    forbid('frontends-import-no-gateway', { path: '^(shell|mf-)' }, { path: '^gateway/' }),
    forbid('shell-knows-no-remote', { path: '^shell/' }, { path: '^mf-' }),
    forbid(
      'kit-knows-no-shell-source',
      { path: '^(shell/(sdk|ui|staff)/|mf-)' },
      { path: '^shell/(src|generated)/' },
    ),
    forbid('remotes-stay-apart', { path: '^(mf-[^/]+)/' }, { path: '^mf-', pathNot: '^$1/' }),
    forbid(
      'features-stay-apart',
      { path: '^(mf-[^/]+/src/features/[^/]+)/' },
      { path: '^mf-[^/]+/src/', pathNot: '^$1/' },
    ),
    forbid(
      'check-in-needs-no-react',
      { path: '^shell/src/check-in/' },
      { path: packages('react', 'react-dom', '@apollo') },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: ['\\.test\\.tsx?$', '^[^/]+/test/'] },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
