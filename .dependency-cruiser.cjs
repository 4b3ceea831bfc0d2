const MAY_IMPORT = {
  'lib/domain': [],
  'lib/present': ['lib/domain'],
  'lib/folder': ['lib/present', 'lib/domain'],
  // No sentence in a release may come from lib/present.
  'lib/release': ['lib/folder', 'lib/domain'],
  'lib/importers': ['lib/folder', 'lib/present', 'lib/domain'],
  'lib/contracts': ['lib/present', 'lib/domain'],
  'lib/client': ['lib/contracts', 'lib/present', 'lib/domain'],
  'lib/server': ['lib/contracts', 'lib/importers', 'lib/release', 'lib/folder', 'lib/present', 'lib/domain'],
  'lib/cli': ['lib/server', 'lib/contracts', 'lib/release', 'lib/folder', 'lib/present', 'lib/domain'],
  'components/ui': ['lib/present/wording.ts'],
  components: ['lib/client', 'lib/contracts', 'lib/present', 'lib/domain'],
  app: ['components', 'lib/server', 'lib/contracts', 'lib/present', 'lib/domain'],
}
/** Lowest first. A folder may import those in earlier rows, and none in its own. */
const SERVER = [
  ['db'],
  ['jobs'],
  ['store'],
  ['access'],
  ['sight'],
  ['work', 'amend', 'intake', 'publish', 'views', 'people'],
  ['http', 'demo'],
]
const DATABASE = 'node_modules/(@prisma|pg|@electric-sql)/|^lib/server/db/generated'

const rule = (name, from, to) => ({ name, severity: 'error', from, to })

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([layer, allowed]) =>
      rule(
        `imports-of-${layer}`,
        { path: `^${layer}/` },
        { path: '^(app|components|lib)/', pathNot: `^(${[layer, ...allowed].join('|')})(/|$)` },
      ),
    ),
    ...SERVER.flatMap((row, at) =>
      row.map((folder) =>
        rule(
          `imports-of-server-${folder}`,
          { path: `^lib/server/${folder}/` },
          {
            path: '^lib/server/[^/]+/',
            pathNot: `^lib/server/(${[folder, ...SERVER.slice(0, at).flat()].join('|')})/`,
          },
        ),
      ),
    ),
    rule('no-cycles', {}, { circular: true }),
    rule('rules-do-no-io', { path: '^lib/domain/' }, { dependencyTypes: ['core'] }),
    rule('only-the-server-touches-the-database', { pathNot: '^lib/server/' }, { path: DATABASE }),
    rule(
      'file-commands-load-no-server',
      { path: '^lib/cli/commands/(score|freeze|verify|diff|schema|judge)' },
      { path: `^lib/server/|node_modules/next/|${DATABASE}`, reachable: true },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules|lib/server/db/generated' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
}
