import { expect } from '../../support/fixtures.ts';
import { attachOverSlowLink, everShows } from '../../support/slow-typing.ts';
import { conformance } from './workplace.ts';

conformance('typing in its input box is predicted on a slow link', async ({ roam, other, work }) => {
  await work.settle();
  const agent = await work.run({ worktree: false, size: { cols: 100, rows: 30 } });
  await agent.reaches('idle');
  const { link, terminal } = await attachOverSlowLink(roam, other, agent.id);
  await agent.becomes({ clients: 1 });
  let typed = '';
  for (const key of 'Quince j') {
    terminal.type(key);
    typed += key;
    await agent.shows(typed.trimEnd());
    await terminal.shows(typed.trimEnd());
  }

  link.drop('down');
  const predicted = everShows(terminal, 'Quince jam');
  terminal.type('an\x7fm');
  const row = (screen) => screen.split('\n').find((line) => line.includes('Quince jam'));
  const predictedRow = row(await predicted);
  await agent.shows('Quince jam');
  expect(predictedRow).toBe(row(await agent.screen()));
});
