// When a message is typed, what reaches the agent, and what the sender is told.

import { expect, profile, test } from '../support/in-process/server.ts';

test('a message to a resting agent begins a turn, and its receipt has the reply', async ({ server }) => {
  const agent = await server.dispatch();
  await agent.send('Write the tests');
  expect(agent.prompts).toEqual(['Write the tests']);
  expect(agent.messages).toMatchObject([{ status: 'accepted', outcome: 'completed', reply: 'Done.', done: true }]);
});

test('a message waits for the turn that is under way', async ({ server }) => {
  const agent = await server.dispatch('Work [hold]');
  expect(await agent.send('Next')).toMatchObject({ status: 'queued', held: { reason: 'turn' } });
  await agent.finish();
  expect(agent.prompts).toEqual(['Work [hold]', 'Next']);
});

test('100 multi-line messages from two senders are 100 whole turns, through crashes of the server', async ({
  server,
  clock,
}) => {
  server.configure('teams.wakeups_per_minute = 1000');
  const agent = await server.dispatch('First [hold]', { group: 'team' });
  const peer = await server.dispatch(undefined, { group: 'team', name: 'peer' });
  const expected = ['First [hold]'];
  for (let number = 1; number <= 50; number++) {
    await agent.send(`owner ${number}\n\n  second line\nend`);
    await peer.mail(agent, `peer ${number}\n\n  second line\nend`);
    expected.push(
      `owner ${number}\n\n  second line\nend`,
      `[Message from the agent "peer" (${peer.id})] peer ${number}\n| \n|   second line\n| end`,
    );
  }
  server.machine.think = (finishTurn) => clock.after(200, finishTurn);
  agent.program.finish();
  // Each crash comes one action later in the delivery of a message than the crash before it.
  for (let actions = 0; actions < 8; actions++) {
    server.process.actionsUntilCrash = actions;
    await clock.advance(600);
    expect(server.process.hasCrashed).toBe(true);
    await server.start();
  }
  await clock.advance('1m');
  expect(agent.prompts).toEqual(expected);
  expect(agent.messages).toMatchObject(expected.map(() => ({ status: 'accepted', outcome: 'completed' })));
});

test('no byte of a message reaches a trust dialog', async ({ server, clock }) => {
  const agent = await server.dispatch('Begin here', { args: ['--trust'] });
  expect(await agent.send('1 yes')).toMatchObject({ status: 'queued', held: { reason: 'dialog' } });
  await server.get(`${agent.path}/explanation`);
  await clock.advance('1m');
  expect(agent.view).toMatchObject({
    state: 'needs-input',
    prompt: { kind: 'setup', text: 'Do you trust this folder?' },
  });
  expect(agent.program.input).toBe('');
  await agent.answer('approve');
  expect(agent.prompts).toEqual(['Begin here', '1 yes']);
});

test('no byte of a message reaches a permission dialog, even on a release', async ({ server, clock }) => {
  const agent = await server.dispatch('Begin [permission]');
  const typed = agent.program.input;
  const { id } = await agent.send('1 yes');
  await expect(server.post(`/messages/${id}/release`)).rejects.toMatchObject({
    remedy: expect.stringContaining('A dialog is open'),
  });
  await server.get(`${agent.path}/explanation`);
  await clock.advance('1m');
  expect(agent.view).toMatchObject({
    prompt: { kind: 'permission' },
    inbox: { waiting: 1, held: { reason: 'dialog' } },
  });
  expect(agent.program.input).toBe(typed);
  await agent.answer({ option: 3 });
  expect(agent.prompts).toEqual(['Begin [permission]', '1 yes']);
  expect(agent.view.state).toBe('completed');
});

test.for([
  ['swallows', [], 'Begin here'],
  ['leaves in the input box', ['--keep-paste'], 'Begin here '],
])(
  'a prompt that a late trust dialog %s is sent once, after the answer',
  async ([, flags, prompt], { server, clock }) => {
    const agent = await server.dispatch('Begin here', { args: ['--trust-late', ...flags] });
    await clock.advance('2s');
    expect(agent.view).toMatchObject({ prompt: { kind: 'setup' }, inbox: { waiting: 1, held: { reason: 'dialog' } } });
    await agent.answer('approve');
    expect(agent.prompts).toEqual([prompt]);
    expect(agent.messages).toMatchObject([{ status: 'accepted', outcome: 'completed' }]);
  },
);

test('nothing is typed into an agent that is still starting, even on a release', async ({ server, clock }) => {
  const agent = await server.dispatch('1 yes', { args: ['--trust', '--slow'] });
  await expect(server.post(`/messages/${agent.messages[0].id}/release`)).rejects.toThrow('cannot override');
  agent.program.showReady();
  await clock.advance('2s');
  expect(agent.view.state).toBe('needs-input');
  expect(agent.program.input).toBe('');
});

test('a message to a stopped agent that cannot start is kept for its next start', async ({ server, machine }) => {
  const agent = await server.dispatch();
  await agent.stop();
  machine.missing.add(agent.view.cwd);
  await expect(agent.send('zero')).rejects.toThrow(/is queued as .* could not start.*does not exist/);
  machine.missing.clear();
  await agent.send('one');
  expect(agent.prompts).toEqual(['zero', 'one']);
});

test('messages that race to start a stopped agent start it once, and all arrive', async ({ server, clock }) => {
  const agent = await server.dispatch();
  await agent.stop();
  const texts = ['one', 'two', 'three'];
  const sends = texts.map((text) => server.inject('POST', `${agent.path}/messages`, { text }));
  expect(await clock.waitFor(Promise.all(sends))).toMatchObject(texts.map(() => ({ statusCode: 200 })));
  await clock.advance('1s');
  expect(agent.prompts).toEqual(texts);
  expect(agent.programs).toHaveLength(2);
});

test('a message waits behind a draft, and says why', async ({ server }) => {
  const agent = await server.dispatch();
  await agent.type('half a sentence ');
  await agent.send('one');
  await agent.send('two');
  const held = { reason: 'draft', text: expect.stringContaining('There is a draft') };
  expect(agent.view.inbox).toEqual({ waiting: 2, held });
  expect(agent.program.input).toBe('half a sentence ');
});

test('a released message is typed after the draft that held it', async ({ server }) => {
  const agent = await server.dispatch();
  await agent.type('half a sentence ');
  await server.post(`/messages/${(await agent.send('two')).id}/release`);
  expect(agent.prompts).toEqual(['half a sentence two']);
});

test('with no pattern for the input box, any key counts as a draft until Ctrl+C', async ({ server }) => {
  server.configure('', '[agents.bare]\ncommand = ["agent"]');
  const agent = await server.dispatch(undefined, { agent: 'bare' });
  await agent.type('half');
  expect(await agent.send('Next')).toMatchObject({ status: 'queued', held: { reason: 'draft' } });
  await agent.type('C-c');
  expect(agent.prompts).toEqual(['Next']);
});

test('a cancelled message is never typed', async ({ server }) => {
  const agent = await server.dispatch('Work [hold]');
  const { id } = await agent.send('Never mind');
  expect(await server.post(`/messages/${id}/cancel`)).toMatchObject({ status: 'cancelled', done: true });
  await agent.finish();
  expect(agent.prompts).toEqual(['Work [hold]']);
});

test('only a queued message can be cancelled', async ({ server }) => {
  const agent = await server.dispatch('Work [hold]');
  await expect(server.post(`/messages/${agent.messages[0].id}/cancel`)).rejects.toThrow('no longer queued');
  await expect(server.post('/messages/nothing/cancel')).rejects.toThrow('No message');
});

test('text that an agent would take for keys, a command or a mention arrives as text', async ({ server }) => {
  const agent = await server.dispatch();
  for (const text of ['a\x03b\x1b[201~\rc', '!rm x', '/exit', 'see @file', 'C:\\', '- an item']) await agent.send(text);
  expect(agent.prompts).toEqual(['a␃b␛[201~\nc', ' !rm x', ' /exit ', 'see @file ', 'C:\\ ', '- an item']);
});

test("the owner's command arrives as a command", async ({ server, clock }) => {
  const agent = await server.dispatch();
  await agent.send('/exit', { command: true });
  await clock.advance('1s');
  expect(agent.view).toMatchObject({ process: 'exited', state: 'completed', exitCode: 0 });
});

test('an empty message is refused', async ({ server }) => {
  const agent = await server.dispatch();
  await expect(agent.send(' \n')).rejects.toThrow('must not be empty');
});

test('an Enter that begins no turn is unconfirmed, and is never pressed again', async ({ server, clock }) => {
  const agent = await server.dispatch('Go [deaf]');
  await agent.send('lost');
  await clock.advance('1m');
  expect(agent.messages[1]).toMatchObject({ status: 'unconfirmed', done: true });
  expect(await agent.send('next')).toMatchObject({ held: { reason: 'draft' } });
  expect(agent.program.input.match(/\r/g)).toHaveLength(2);
});

test('a message with `now` interrupts the turn, and goes ahead of the queue', async ({ server }) => {
  const agent = await server.dispatch('Work [hold]');
  await agent.send('later');
  await agent.send('urgent', { now: true });
  expect(agent.prompts).toEqual(['Work [hold]', 'urgent', 'later']);
  expect(agent.messages.map(({ outcome }) => outcome)).toEqual(['interrupted', 'completed', 'completed']);
});

test('an interruption ends the turn of a message that the agent is slow to begin', async ({ server, clock }) => {
  const agent = await server.dispatch('A task [deaf]');
  await agent.send('Work [hold]');
  expect(agent.messages.at(-1)).toMatchObject({ status: 'typed' });
  clock.after(2000, () => agent.program.read('\r'));
  await agent.interrupt();
  expect(agent.messages.at(-1)).toMatchObject({ status: 'accepted', outcome: 'interrupted' });
});

test.for([
  ['C-g', '\x07\x07\x07\x07\x07'],
  ['C-c', '\x03'],
  ['q', 'q'],
])('the interrupt key %s is pressed again only if that is safe', async ([key, typed], { server }) => {
  server.configure('', profile('rebound').replace('clear =', `interrupt = ["${key}"], clear =`));
  const agent = await server.dispatch('Work [hold]', { agent: 'rebound' });
  const before = agent.program.input;
  await expect(agent.interrupt()).rejects.toThrow('its turn goes on');
  expect(agent.program.input).toBe(before + typed);
});

test('an interruption ends a turn whose first seconds ignore Escape', async ({ server }) => {
  const agent = await server.dispatch('Work [hold]');
  const { program } = agent;
  const read = program.read.bind(program);
  let ignored = 0;
  program.read = (text) => {
    if (ignored < 3) ignored++;
    else read(text);
  };
  expect(await agent.interrupt()).toMatchObject({ state: 'idle' });
  expect(ignored).toBe(3);
});

test('an interruption outside a turn types nothing', async ({ server }) => {
  const agent = await server.dispatch('A task');
  const typed = agent.program.input;
  expect(await agent.interrupt()).toMatchObject({ state: 'completed' });
  expect(agent.program.input).toBe(typed);
});

test('a turn that ends while no server runs gets its receipt from the next server', async ({ server }) => {
  server.configure('', profile('hooked', 'hooks = "own"', ['--hooks']));
  const agent = await server.dispatch('Work [hold]', { agent: 'hooked' });
  server.crash();
  await agent.finish('All green.');
  await server.start();
  expect(agent.messages).toMatchObject([{ status: 'accepted', outcome: 'completed', reply: 'All green.' }]);
});

test('a program that is not an agent gets the text and Enter', async ({ server }) => {
  const plain = await server.startPlain('plain');
  await plain.send('echo 42');
  expect(plain.program.input).toBe('echo 42\r');
  expect(plain.messages).toMatchObject([{ status: 'typed', done: true }]);
});

test('a program that is not an agent is interrupted with Ctrl+C', async ({ server }) => {
  const plain = await server.startPlain('plain');
  await plain.interrupt();
  expect(plain.program.input).toBe('\x03');
});

test('a message does not start a program that is not an agent', async ({ server }) => {
  const plain = await server.startPlain('plain');
  await plain.stop();
  await expect(plain.send('hello')).rejects.toMatchObject({ remedy: expect.stringContaining('respawn') });
});

test('a line that is sent to a password prompt is typed, and kept nowhere', async ({ server }) => {
  const login = await server.startPlain('login');
  await login.send('sam');
  login.program.draw('Passwort: ');
  await login.send('hunter2');
  expect(login.program.input).toBe('sam\rhunter2\r');
  expect(login.messages).toMatchObject([{ text: 'sam' }, { text: '(a password)' }]);
  expect(JSON.stringify(await server.get(`${login.path}/audit`))).not.toContain('hunter2');
});
