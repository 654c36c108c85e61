// The recap understands each CLI's own tools.

import { expect } from '../../support/fixtures.ts';
import { conformance } from './workplace.ts';

conformance('the recap names the files that it changed and the commands that it ran', async ({ roam, work }) => {
  await work.settle();
  const path = roam.write('project/notes.txt', 'the old line\n');
  work.model.script = () => [
    ...work.setUp.edit(path, 'the old line', 'a new line'),
    work.setUp.shell('touch made.txt'),
  ];
  const agent = await work.run({ worktree: false, prompt: 'Change it [script]', model: work.setUp.editingModel });
  const recap = async () => (await roam.api.get(`/sessions/${agent.id}/recap`)).text;

  await agent.reaches('needs-input');
  expect(await recap()).toMatch(/^Needs you: .*notes\.txt(?!.*Changed)/);
  await agent.answer('approve');
  await agent.becomes({ state: 'needs-input', summary: expect.stringContaining('made.txt') });
  await expect.poll(recap).toMatch(/^Needs you: .* · Changed notes\.txt$/);
  await agent.answer('approve');
  await agent.reaches('completed');
  await expect.poll(recap).toMatch(/^Changed notes\.txt · Ran `touch made\.txt` · Said “.+”$/);
});
