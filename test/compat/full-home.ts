// Uses a release until its home has a row in every table.

import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from '../support/fixtures.ts';
import { APP_URL } from '../support/github.ts';
import { pushService, receiver } from '../support/push.ts';
import type { Roam } from '../support/roam.ts';
import type { Session } from '../support/session.ts';

export const METRICS_TOKEN = 'a-dummy-token-for-the-metrics';

/** Enough output for a journal to close and compress a segment. */
export const LOG_LINES = 30_000;

function emptyTables(roam: Roam): string[] {
  const database = new Sqlite(join(roam.home, 'roam.db'), { readonly: true });
  try {
    const tables = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all();
    expect(tables).toContain('sessions');
    return tables.filter((table) => !database.prepare(`SELECT 1 FROM "${table}"`).get());
  } finally {
    database.close();
  }
}

async function addAgents(roam: Roam, scripted, phone) {
  const lead: Session = await scripted.dispatch({
    name: 'lead',
    group: 'team',
    model: 'large',
    prompt: 'An early secret',
  });
  await lead.reaches('completed');
  const upload = await phone.json('POST', '/uploads?name=notes.txt', Buffer.from('uploaded notes'));
  await phone.json('POST', `/sessions/${lead.id}/messages`, { text: 'Read this', files: [upload.id] });
  const member: Session = await scripted.member(lead, { name: 'member' });
  const ticket = await roam.json(['ticket', 'new', 'Add a cart', '--assignee', member.id], scripted.as(lead));
  await scripted.hears(member, 'Add a cart');
  await scripted.hears(lead, /member.*finished/);
  await roam.proc('echo built; exit 2', { name: 'build', session: lead.id });
  await scripted.hears(lead, '| built');
  await lead.reaches('completed');
  const ask = await roam.json(['ask', 'Deploy?'], scripted.as(lead));

  await scripted.ready({ name: 'leap-day', cron: '0 9 29 2 *', prompt: 'Tidy up' });
  const limited: Session = await scripted.dispatch({
    agent: 'limited',
    prompt: '[error Usage limit reached. Try again in 3 hours]',
  });
  await limited.reaches('waiting');
  const held = await limited.send('Held by the limit');
  return { lead, member, limited, ticket, ask, held };
}

/** Makes two worktrees: one of a clone in the home, with a pull request, and one of the user's own checkout. */
async function addWork(roam: Roam, project) {
  await roam.ok(['repo', 'add', APP_URL, '--name', 'cloned']);
  const proposed = await project.run({ repo: 'cloned', name: 'proposed' });
  proposed.tree.commit({ 'greeting.txt': 'hello\n' });
  await proposed.pullRequest();
  const unfinished = await project.run({ name: 'unfinished' });
  unfinished.tree.commit({ 'committed.txt': 'committed\n' });
  unfinished.tree.write({ 'untracked.txt': 'untracked\n' });
  for (const agent of [proposed, unfinished]) await agent.stop();
  return { proposed, unfinished };
}

/** Leaves the release's server running. */
export async function fillHome({ roam, scripted, project }) {
  const webhook = await receiver(roam);
  scripted.keepToRelease();
  scripted.configure(
    `metrics_token = "${METRICS_TOKEN}"\ndetach_key = "C-]"\nidle_stop = "never"\nlimit_stagger = "100ms"
    webhook = { url = "${webhook.url}/hook", headers = { Authorization = "Bearer dummy" } }
    repos.cloned.setup = "echo ready > set-up.local"`,
    scripted.profile('limited'),
  );
  const phone = await roam.device('phone');
  const lostPhone = await roam.device('lost');
  await roam.ok(['devices', 'revoke', 'lost']);

  const line = `seq -f "line %.0f of a long log, for which the journal needs a second segment" ${LOG_LINES}; echo "$KEPT"; cat`;
  const log = await roam.start('log', line, { group: 'plain', env: { KEPT: 'its own environment' } });
  await roam.shows('log', 'its own environment');
  await phone.json('PATCH', `/sessions/${log.id}`, { pinned: true, muted: true });
  const viewer = await roam.guest('log', 'Viewer');
  const agents = await addAgents(roam, scripted, phone);
  const work = await addWork(roam, project);
  const adviser = await roam.guest('lead', 'Adviser', { role: 'suggest', history: true });
  const latecomer = await roam.guest('lead', 'Latecomer');
  const proposal = await adviser.json('POST', `/sessions/${agents.lead.id}/proposals`, { text: 'Add a test' });

  // The push service says that it is busy, so this failure's notification is stored for a retry.
  const push = await pushService(roam);
  push.answers.push(...Array(100).fill([503]));
  await phone.json('PUT', '/push', push.subscription);
  const { publicKey } = await phone.json('POST', '/push/key');
  await roam.start('broken', 'exit 3');
  await expect.poll(() => push.requests).not.toEqual([]);
  const pairing = await roam.json(['pair']);

  await expect.poll(() => emptyTables(roam)).toEqual([]);
  const people = { phone, lostPhone, viewer, adviser, latecomer };
  return { ...agents, ...work, ...people, log, proposal, push, publicKey, webhook, pairing };
}

export type FullHome = Awaited<ReturnType<typeof fillHome>>;
