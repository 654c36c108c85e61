// The rules for what may import what. `npm run boundaries` checks them. Type imports count too.
// scripts/boundaries.ts adds one more rule: no folders may import each other in a cycle.

/** In each of these folders, an entry may import only the entries before it. "." stands for the files of the folder itself. */
// biome-ignore format: one line for each folder
const LAYERS = {
  'apps/server/src': ['platform', 'host', 'history', 'sessions', 'agents', 'code', 'teams', 'access', 'view', 'notifications', 'attach', 'actions', 'machines', 'hub', 'moves', 'api', 'ops', '.'],
  'apps/server/src/agents': ['state', '.', 'input', 'inbox', 'conversation', 'summaries', 'scheduling'],
  // merge comes after pull-requests, because it lands work through a pull request if the session has one.
  'apps/server/src/code': ['repos', 'github', 'worktrees', 'checkpoints', 'archive', 'diff', 'pull-requests', 'merge', 'turns', '.'],
  'apps/web/src': ['ui', 'api', 'features', 'pages', 'app', '.'],
};

const layerRules = Object.entries(LAYERS).flatMap(([folder, layers]) => {
  const pathOf = (layer) => (layer === '.' ? `^${folder}/[^/]+$` : `^${folder}/${layer}/`);
  const order = layers.slice(0, -1).map((layer, index) => ({
    name: 'layers',
    comment: `In ${folder}, the order is: ${layers.join(', ')}.`,
    severity: 'error',
    from: { path: pathOf(layer), pathNot: '\\.test\\.tsx?$' },
    to: { path: layers.slice(index + 1).map(pathOf) },
  }));
  const listed = {
    name: 'unlisted-folder',
    comment: 'Give a new folder its place in LAYERS.',
    severity: 'error',
    from: {},
    to: { path: `^${folder}/`, pathNot: layers.map(pathOf) },
  };
  return [...order, listed];
});

module.exports = {
  forbidden: [
    ...layerRules,
    {
      name: 'apps-stay-apart',
      comment: 'Apps import packages, never each other.',
      severity: 'error',
      from: {
        path: '^(apps/[^/]+|packages)/',
        pathNot: '^apps/admin/',
      },
      to: {
        path: '^apps/',
        pathNot: '^$1/',
      },
    },
    {
      name: 'packages-by-name',
      comment: 'A package is imported by its name, not by a relative path.',
      severity: 'error',
      from: {
        path: '^((?:apps|packages)/[^/]+)/',
      },
      to: {
        path: '^packages/',
        pathNot: '^$1/',
        dependencyTypes: ['local'],
        dependencyTypesNot: ['aliased', 'undetermined'],
      },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: {
        circular: true,
      },
    },
    {
      name: 'no-unresolved',
      severity: 'error',
      from: {},
      to: {
        couldNotResolve: true,
      },
    },
    {
      name: 'no-node-in-the-browser',
      severity: 'error',
      from: {
        path: '^(apps/web|packages/(protocol|client|terminal|dashboard))/src/',
        pathNot: '\\.test\\.ts$',
      },
      to: {
        dependencyTypes: ['core'],
      },
    },
    {
      name: 'one-spawn-function',
      comment: 'The server starts programs through host/programs/spawn.ts.',
      severity: 'error',
      from: {
        path: '^apps/server/src/',
        pathNot: '^apps/server/src/host/programs/spawn\\.ts$|\\.test\\.ts$',
      },
      to: {
        path: '/node_modules/execa/|^(node:)?child_process$',
        dependencyTypesNot: ['type-only'],
      },
    },
    {
      name: 'one-emulator',
      comment: "Only packages/terminal knows xterm's private fields.",
      severity: 'error',
      from: {
        pathNot: '^packages/terminal/|\\.test\\.ts$',
      },
      to: {
        path: '/node_modules/@xterm/headless/|^packages/terminal/src/internals',
      },
    },
  ],
  options: {
    doNotFollow: {
      path: 'node_modules',
    },
    exclude: {
      path: '^apps/[^/]+/node_modules/\\.vite',
    },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
    tsPreCompilationDeps: true,
  },
};
