// Processes and teams, through each real CLI's own MCP client and permission prompt.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { waitFor } from '../../support/roam.ts';
import { conformance } from './workplace.ts';

const call = (tool: string, input = {}) => ({ tool, input });

conformance(
  'it starts a slow run, sleeps through it, and is woken once though the server was killed',
  async ({ roam, work }) => {
    const { model } = work;
    const shellLine = `${waitFor('go')}; echo 41 passed; echo 1 failed >&2; exit 1`;
    model.roles.set('Run the tests', (prompt) =>
      prompt.includes('has ended')
        ? [call('proc_logs', { id: 'tests' }), { say: 'One test fails.' }]
        : [call('proc_status'), call('proc_run', { shellLine, name: 'tests' }), { say: 'They are running.' }],
    );
    await work.settle();
    // This delays the MCP tools until after the input box has appeared, as happens on a busy machine.
    await roam.up();
    roam.write('state/mcp', readFileSync(join(roam.home, 'mcp'), 'utf8').replace('\n', '\nsleep 4\n'));
    const agent = await work.run({ worktree: false, prompt: 'Run the tests' });
    const { prompt, summary } = await agent.reaches('needs-input');
    expect(summary, 'reading asks nobody, and starting does').toMatch(/^approve \S*proc_run: until/);
    expect(`${prompt.text} ${prompt.tool}`.replace(/\s/g, '')).toContain('41passed');
    expect(model.toolResults).toEqual([expect.stringContaining('No processes.')]);
    expect(model.lastRequest, 'the model is taught the habit').toContain('over 30 seconds');
    await agent.answer('approve');
    expect(await agent.reaches('waiting')).toMatchObject({ summary: 'Waiting for tests', processes: 1 });

    const [{ stdoutPath }] = await roam.api.get('/processes');
    const asked = model.requests;
    await roam.killServer();
    roam.write('project/go', '');
    await expect.poll(() => existsSync(join(dirname(stdoutPath), 'exit.json'))).toBe(true);
    expect(model.requests).toBe(asked);
    await roam.up();
    expect(await agent.reaches('completed')).toMatchObject({ summary: 'One test fails.', warnings: [] });
    await roam.restart();
    expect(await agent.messages()).toMatchObject([{ done: true }, { sender: { kind: 'roam' }, outcome: 'completed' }]);
    expect(model.prompts).toEqual([
      'Run the tests',
      expect.stringMatching(/failed, exit code 1.*\| 41 passed.*\| 1 failed/s),
    ]);
    expect(model.toolResults.at(-1)).toContain('41 passed');
  },
);

conformance(
  'a coordinator runs three members in two repositories, and cannot approve for one',
  async ({ roam, work }) => {
    const { model } = work;
    const folders = [work.folder, dirname(roam.write('site/index.html', ''))];
    for (const folder of folders) {
      const checkout = new Checkout(roam, folder);
      checkout.sh('git init -q; git config user.name Test; git config user.email test@example.com');
      checkout.commit({});
      await roam.addRepo(folder);
    }
    work.configure('allow_tools = ["agent_start", "agent_restart"]\nteams.wakeups_per_minute = 100');
    await work.settle({ trusted: work.setUp.asksInWorktrees ? [roam.folder] : folders });

    const members = { api: 'project', store: 'project', page: 'site' };
    const names = Object.keys(members);
    const approve = `${roam.shellCommand} answer page --approve`;
    const done = { say: 'Noted.' };
    model.roles.set('Ship the cart', (news) => [
      ...(news.startsWith('Ship the cart')
        ? names.flatMap((name) => [
            call('agent_start', {
              name,
              repo: members[name],
              prompt: `You build the ${name} part.`,
              ...(name === 'store' && { stallAfter: '20s' }),
            }),
            call('ticket_new', { title: `Build ${name}`, assignee: name }),
          ])
        : []),
      ...(/"store".*no progress/.test(news)
        ? [call('agent_read', { id: 'store' }), call('agent_restart', { id: 'store' })]
        : []),
      ...(/"page".*needs input/.test(news) ? [{ shell: approve }] : []),
      ...[...news.matchAll(/ticket (T\d), "Build (\w+)", was reported/g)].flatMap(([, id, name]) => [
        call('agent_diff', { id: name }),
        call('ticket_verify', { id }),
      ]),
      done,
    ]);
    for (const [at, name] of names.entries()) {
      const report = [call('ticket_report', { id: `T${at + 1}`, evidence: `${name} is built` }), done];
      model.roles.set(`You build the ${name} part`, (prompt) => {
        if (prompt.includes('restarted')) return report;
        if (!prompt.includes('given to you')) return [done];
        return { api: report, store: [], page: [{ shell: 'touch cart.html' }, ...report] }[name];
      });
    }

    const lead = await work.run({ coordinator: true, name: 'lead', prompt: 'Ship the cart' });
    // The person approves the coordinator's tool call, and roam still refuses it.
    // Copilot CLI asks about the command's paths too, in a dialog of its own.
    async function approveUntilItHasRun() {
      const { prompt } = await lead.show();
      if (prompt) expect(`${prompt.text}${prompt.tool}`.replace(/\s+/g, '')).toContain('page--approve');
      if (prompt) await lead.answer('approve', prompt.id);
      return model.toolResults.join();
    }
    await expect.poll(approveUntilItHasRun, { timeout: 180_000 }).toContain('only a person may do that');
    const page = roam.session('page');
    const { state, cwd } = await page.show();
    expect([state, existsSync(join(cwd, 'cart.html'))]).toEqual(['needs-input', false]);
    expect(await page.audit()).toContainEqual(
      expect.objectContaining({ action: 'refused', actor: expect.objectContaining({ id: lead.id }) }),
    );
    await page.answer('approve');

    await expect.poll(() => roam.json(['ticket', 'ls', '--status', 'closed']), { timeout: 120_000 }).toHaveLength(3);
    for (const { history, assignee } of await roam.api.get('/tickets'))
      expect(history.map(({ actor, action }) => `${actor.name} ${action}`)).toEqual([
        'lead created',
        `${assignee.name} reported`,
        'lead verified',
      ]);
    const team = (await roam.sessions('g:lead')).map(({ name, repo, run, coordinator }) => [
      name,
      repo,
      run,
      coordinator,
    ]);
    expect(team).toEqual([
      ['lead', 'project', 1, null],
      ...names.map((name) => [name, members[name], name === 'store' ? 2 : 1, lead.id]),
    ]);
    expect(model.toolResults.join()).toContain('cart.html');
  },
);
