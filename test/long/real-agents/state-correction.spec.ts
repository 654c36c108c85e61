// An agent stops reporting in the middle of a turn. Its state is corrected by the sources that are left.

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from '../../support/fixtures.ts';
import { conformance } from './workplace.ts';

const LOSSY_TERMINAL = fileURLToPath(new URL('lossy-terminal.js', import.meta.url));

/** Returns the function that makes the agent's status reports and titles disappear. */
async function settleBehindLossyTerminal(roam, work) {
  await work.settle();
  work.configure('', [process.execPath, LOSSY_TERMINAL, join(roam.folder, 'lossy'), ...work.command]);
  return () => roam.write('lossy', '');
}

conformance('a turn completes though the reports stop at its dialog', async ({ roam, work }) => {
  const loseReports = await settleBehindLossyTerminal(roam, work);
  const agent = await work.run({ worktree: false, prompt: 'Make a file [shell touch approved.txt]' });
  await agent.reaches('needs-input');
  loseReports();
  await agent.answer('approve');
  expect(await agent.reaches('completed')).toMatchObject({ summary: 'The tool is done.' });
  expect(await agent.ask('Say more')).toMatchObject({ outcome: 'completed', reply: 'Reply 2.' });
});

conformance('a turn is interrupted though the reports stop during it', async ({ roam, work }) => {
  const loseReports = await settleBehindLossyTerminal(roam, work);
  const agent = await work.run({ prompt: 'Think [hold]' });
  await agent.shows(/Think.*Shall I go on/s);
  await agent.reaches('working');
  loseReports();
  expect(await agent.interrupt()).toMatchObject({ state: 'idle' });
  expect(await agent.ask('Say more')).toMatchObject({ outcome: 'completed', reply: 'Reply 2.' });
});
