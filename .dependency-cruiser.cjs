const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const packages = (...names) => `node_modules/(${names.join('|')})/`;

// A folder of the domain imports only from the floors before its own. One that is not listed fails the check.
const FLOORS = [
  ['core'],
  ['outbox'],
  ['access', 'ledger'],
  ['college', 'identity'],
  ['people', 'classes'],
  ['timetable'],
  ['enrollments', 'sessions', 'reports'],
  [
    'check-in',
    'requests',
    'rolls',
    'imports',
    'next-term',
    'advising',
    'notices',
    'guardians',
    'integrations',
  ],
  ['approvals', 'publications', 'export'],
];
const DOMAIN = '^gateway/src/domain/';
const folders = (names) => `${DOMAIN}(${names.join('|')})/`;

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('everything-resolves', { pathNot: '/generated/' }, { couldNotResolve: true }),
    forbid(
      'schema-runs-anywhere',
      { path: '^schema/' },
      { pathNot: ['^schema/', packages('zod', '@internationalized/date')] },
    ),
    forbid('gateway-imports-no-frontend', { path: '^gateway/src/' }, { path: '^(shell|mf-)' }),
    forbid(
      'db-is-the-lowest-layer',
      { path: '^gateway/src/db/' },
      { path: '^gateway/src/', pathNot: '^gateway/src/(db/|scheduling/|operator-error)' },
    ),
    ...FLOORS.flatMap((floor, level) =>
      floor.map((folder) =>
        forbid(
          `${folder}-imports-only-lower-floors`,
          { path: folders([folder]) },
          { path: DOMAIN, pathNot: folders([folder, ...FLOORS.slice(0, level).flat()]) },
        ),
      ),
    ),
    forbid('every-folder-has-a-floor', { path: DOMAIN, pathNot: folders(FLOORS.flat()) }, {}),
    forbid(
      'sheets-know-nothing-of-attendance',
      { path: '^gateway/src/sheets/' },
      { path: '^gateway/src/', pathNot: '^gateway/src/(sheets|scheduling)/' },
    ),
    forbid(
      'scheduling-stands-alone',
      { path: '^gateway/src/scheduling/' },
      { path: '^gateway/src/', pathNot: '^gateway/src/scheduling/' },
    ),
    forbid('only-the-benchmark-imports-it', { pathNot: '^bench/' }, { path: '^bench/' }),
    forbid('ui-has-no-operations', { path: '^shell/ui/' }, { path: ['^shell/staff/', '/generated/'] }),
    forbid(
      'domain-knows-no-transport',
      { path: '^gateway/src/domain/' },
      { path: '^gateway/src/', pathNot: '^gateway/src/(db|domain|sheets|scheduling)/' },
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
