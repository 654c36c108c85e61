// The rules for what a program may load at run time. They are apart from the other rules because type imports do not count.

const { options } = require('./.dependency-cruiser.cjs');

module.exports = {
  forbidden: [
    {
      name: 'holder-stays-small',
      comment: 'Each session has its own holder, and pays in memory for what that loads.',
      severity: 'error',
      from: {
        path: '^apps/holder/src/(main|runner|hook)\\.ts$',
      },
      to: {
        path: '/node_modules/(zod|fastify|better-sqlite3)/',
        reachable: true,
      },
    },
    {
      name: 'frames-load-without-zod',
      severity: 'error',
      from: {
        path: '^packages/(protocol/src/frames|client/src/[^.]+)\\.ts$',
      },
      to: {
        path: '/node_modules/zod/',
        reachable: true,
      },
    },
  ],
  options: { ...options, tsPreCompilationDeps: false },
};
