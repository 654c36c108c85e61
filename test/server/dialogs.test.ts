// How a person's answer reaches a dialog on an agent's screen.

import { expect, test } from '../support/in-process/server.ts';

test('an approval chooses the plain Yes, and not the one that always allows', async ({ server }) => {
  const agent = await server.dispatch('Ask [permission]');
  await agent.answer('approve');
  expect(agent.view).toMatchObject({ state: 'completed', summary: 'You chose: Yes', prompt: null, process: 'alive' });
});

test('a denial leaves the agent idle', async ({ server }) => {
  const agent = await server.dispatch('Ask [permission]');
  expect(await agent.answer('deny')).toMatchObject({ state: 'idle', prompt: null });
});

test('a choice that the dialog does not offer is refused, and types nothing', async ({ server }) => {
  const agent = await server.dispatch('Ask [question]');
  await expect(agent.answer('approve')).rejects.toMatchObject({
    remedy: expect.stringContaining('1 (Apple), 2 (Pear)'),
  });
  await expect(agent.answer({ option: 3 })).rejects.toThrow('no option 3');
  expect(agent.program.dialogKeys).toEqual([]);
});

test('of two answers at once, one is given, even if the next dialog looks the same', async ({ server, clock }) => {
  const agent = await server.dispatch('[question]');
  await agent.send('[question]');
  const { id } = agent.view.prompt;
  const answer = () => server.inject('POST', `${agent.path}/answer`, { dialog: id, choice: { option: 2 } });
  const responses = await clock.waitFor(Promise.all([answer(), answer()]), 10);
  expect(responses.map(({ statusCode }) => statusCode)).toEqual([200, 409]);
  await server.letReact();
  expect(agent.view.prompt.id).not.toBe(id);
  await expect(agent.answer({ option: 2 }, id)).rejects.toThrow('no longer open');
  expect(agent.messages.map(({ reply }) => reply)).toEqual(['You chose: Pear', null]);
});

test('a dialog keeps its id through a crash of the server', async ({ server }) => {
  const agent = await server.dispatch('Ask [question]');
  const { prompt } = agent.view;
  server.crash();
  await server.start();
  expect(agent.view).toMatchObject({ state: 'needs-input', prompt });
});
