// The tasks in the README's picture. Only the model's side of each conversation is scripted, and the rest really happens.

import { CLIS } from '../../test/long/real-agents/clis.ts';

const write = (path: string, text: string) => ({ shell: `cat > ${path} <<'END'\n${text}\nEND` });

export const FILES = {
  'package.json': '{ "name": "shop", "type": "module", "scripts": { "test": "node --test" } }\n',
  'src/cart.js': `export function total(items, coupon) {
  const sum = items.reduce((all, item) => all + item.price * item.count, 0);
  return coupon ? sum * (1 - coupon.percent / 100) : sum;
}
`,
  'src/webhooks.js': `export async function deliver(url, event) {
  await fetch(url, { method: 'POST', body: JSON.stringify(event) });
}
`,
};

/** `end` is the state that the agent is left in, and `pull` says what happens to its pull request. */
export const TASKS = [
  {
    name: 'release-notes',
    agent: 'gemini',
    prompt: 'Draft the release notes',
    moves: [write('NOTES.md', '# 2.4\n\n- Coupons\n- Webhooks'), { say: 'Drafted the notes for 2.4.' }],
    pull: { isMerged: true },
  },
  {
    name: 'watch-deploys',
    agent: 'claude',
    prompt: 'Check the last deploy for errors',
    fields: { every: '45m', worktree: false },
    moves: [{ say: 'No new errors since the last deploy.' }],
  },
  {
    name: 'slow-search',
    agent: 'codex',
    prompt: 'Why is product search slow?',
    moves: [{ say: 'It scans the whole table: the index on products.name is missing.' }],
  },
  {
    name: 'webhook-retries',
    agent: 'codex',
    prompt: 'Retry failed webhooks',
    moves: [
      write(
        'src/webhooks.js',
        `const DELAYS_MS = [0, 1000, 10_000, 60_000];

export async function deliver(url, event) {
  for (const delay of DELAYS_MS) {
    await new Promise((resolve) => setTimeout(resolve, delay));
    const response = await fetch(url, { method: 'POST', body: JSON.stringify(event) });
    if (response.ok) return;
  }
  throw new Error('The webhook was not delivered');
}`,
      ),
      { say: 'Webhooks are now tried four times, with growing delays.' },
    ],
    pull: { checks: [{ name: 'test', status: 'COMPLETED', conclusion: 'FAILURE' }] },
  },
  {
    name: 'health-check',
    agent: 'gemini',
    prompt: 'Add a health check',
    moves: [
      write('src/health.js', 'export const health = () => ({ ok: true, uptime: process.uptime() });'),
      { say: 'Added a health check that reports the uptime.' },
    ],
    pull: { checks: [{ name: 'test', status: 'COMPLETED', conclusion: 'SUCCESS' }] },
  },
  {
    name: 'coupon-rounding',
    agent: 'claude',
    prompt: 'Totals with a coupon are off by a cent. Fix that, with a test.',
    moves: [
      write(
        'src/cart.js',
        `export function total(items, coupon) {
  const sum = items.reduce((all, item) => all + item.price * item.count, 0);
  // Prices are in cents, so a discount is rounded once, on the whole sum.
  return coupon ? Math.round(sum * (1 - coupon.percent / 100)) : sum;
}`,
      ),
      write(
        'src/cart.test.js',
        `import assert from 'node:assert';
import test from 'node:test';
import { total } from './cart.js';

test('a total is whole cents', () => {
  assert.equal(total([{ price: 999, count: 3 }], { percent: 15 }), 2547);
});`,
      ),
      { shell: 'node --test' },
      {
        say: 'Totals are now rounded once, after the discount, so they always come to whole cents.\n\n- `total()` in **src/cart.js** gave fractions of a cent\n- A new test covers 15% off 3 × 9.99, and passes\n\nShall I round refunds the same way?',
      },
    ],
  },
  { name: 'dark-mode', agent: 'gemini', prompt: 'Add a dark theme to the checkout', moves: [], end: 'working' },
  { name: 'invoice-pdf', agent: 'codex', prompt: 'Render invoices as PDF', moves: [], end: 'working' },
  { name: 'flaky-login-test', agent: 'claude', prompt: 'Find why the login test is flaky', moves: [], end: 'working' },
  {
    name: 'order-pages',
    agent: 'claude',
    prompt: 'Paginate the list of orders',
    moves: [
      CLIS.claude.ask([
        {
          header: 'Paging',
          question: 'Should orders be paged by cursor or by number?',
          options: [
            { label: 'By cursor', description: 'Stable while orders come in' },
            { label: 'By page number', description: 'Can jump to any page' },
          ],
        },
      ]),
    ],
    end: 'needs-input',
  },
  {
    name: 'stock-migration',
    agent: 'claude',
    prompt: 'Move stock counts to a table of their own',
    moves: [{ shell: 'npm run migrate -- --env staging' }],
    end: 'needs-input',
  },
];
