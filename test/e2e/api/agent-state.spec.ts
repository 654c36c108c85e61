// How roam learns an agent's state from a real terminal.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

test('hooks and reports from while the server is down are read when it is back', async ({ roam, scripted }) => {
  scripted.configure('', scripted.profile('hooked', 'hooks = "own"', ['--hooks']));
  const agent = await scripted.dispatch({ agent: 'hooked', prompt: 'Work [hold go]' });
  const asking = await scripted.dispatch({ cwd: dirname(roam.write('apart/file', '')), prompt: 'Ask me [question]' });
  await agent.reaches('working');
  const { prompt } = await asking.reaches('needs-input');

  await roam.killServer();
  roam.write('go', '');
  const log = join(roam.home, 'sessions', agent.id, 'journal/events.log');
  await expect.poll(() => readFileSync(log, 'latin1')).toContain('state=done');
  expect(await agent.show()).toMatchObject({ state: 'completed', summary: 'Held until go.', warnings: [] });
  expect(await asking.show()).toMatchObject({ state: 'needs-input', prompt });
  expect(await agent.messages()).toMatchObject([{ status: 'accepted', outcome: 'completed', reply: 'Held until go.' }]);
  expect(await roam.ok(['explain', agent.id])).toMatch(/is completed\. .*status .* done.*hook .* Stop: Held until go/s);
});

test('an agent typed into a shell is recognised, and its mail never reaches the shell', async ({ roam, scripted }) => {
  const agent = roam.session((await roam.shell('by-hand')).id);
  await agent.keys(scripted.command.join(' '), 'Enter');
  expect(await agent.reaches('idle')).toMatchObject({ agent: 'scripted' });
  await agent.send('[hold never]');
  await agent.reaches('working');
  await agent.send('touch typed-into-the-shell');
  await roam.kill(scripted.launches(agent)[0].pid);
  await agent.becomes({ state: 'running', agent: null, inbox: { waiting: 1, held: { reason: 'not-running' } } });
  expect(await roam.logs(agent.id)).not.toContain('touch');
});
