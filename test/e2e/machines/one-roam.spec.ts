// The CLI and the API through a hub. who-may.spec.ts tries every route that way, as every principal.

import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/machines.ts';
import { Checkout } from '../../support/project.ts';

const nightly = { tag: '@nightly' };

test("an agent's whole life runs through the hub", async ({ roam, project, fleet }) => {
  const box = await fleet.add('box', 'join');
  const run = ['run', '--on', 'box', '--name', 'task', '--wait', '[run echo one > a.txt]'];
  await roam.ok(run, { cwd: project.main.path });
  const agent = roam.session('task');
  const { id, worktree, url } = await agent.reaches('completed');
  expect(url).toBe(`${(await roam.status()).url}/s/${id}`);
  const tree = new Checkout(box, worktree.path);
  expect(tree.path).toContain(box.home);

  roam.write('notes.txt', 'from the hub');
  await roam.ok(['send', 'task', '--wait', '--file', 'notes.txt', 'Read this']);
  const [, copy] = (await box.scripted.hears(box.session(id), 'Read this')).split('\n\n');
  expect(tree.sh(`cat ${copy}`)).toBe('from the hub');

  await agent.send('[permission]');
  await agent.reaches('needs-input');
  await agent.answer('approve');
  await agent.reaches('completed');
  expect(await agent.diff({ turn: 1 })).toContain('+one');
  await agent.commit({ message: 'Add a' });
  await agent.push();
  expect(project.remote.branches).toContain(worktree.branch);
  expect((await agent.audit()).map(({ actor }) => actor.name)).toContainEqual(
    expect.stringMatching(/^Local terminal via Hub on /),
  );

  await agent.stop();
  await roam.ok(['archive', 'task']);
  expect(await roam.sessions()).toEqual([]);
  expect(await roam.sessions('s:archived m:box')).toMatchObject([{ id, machine: 'box' }]);
  await roam.restart();
  await fleet.becomes('box', { reachable: true });
  expect(await roam.json(['unarchive', 'task'])).toMatchObject({ id, machine: 'box', archivedAt: null });
  await roam.ok(['rm', 'box:task']);
  expect(await box.sessions()).toEqual([]);
});

test('each way to read history gives the same through the hub, with every option', async ({ roam, fleet }) => {
  const box = await fleet.add('box');
  const { id } = await box.start('done', String.raw`printf '\033[1mbold\033[0m\n'; seq 200`);
  const process = await box.proc('seq 200');
  await Promise.all([roam.ended(id), box.procBecomes(process.id, { status: 'completed' })]);
  const reads = [
    'screen?spans=true',
    'logs?lines=5&ansi=true',
    'lines?from=20&before=30',
    'rows?from=5&count=3',
    'extent',
    'export',
    'timeline',
    'recording?offset=9',
  ];
  for (const path of [
    ...reads.map((read) => `/sessions/${id}/${read}`),
    `/processes/${process.id}/output?from=100&limit=20`,
  ])
    expect(await roam.api.text('GET', path), path).toBe(await box.api.text('GET', path));
});

test('a name that two machines have must be qualified', nightly, async ({ roam, fleet }) => {
  const [one, two] = [await fleet.add('one'), await fleet.add('two')];
  const [first] = await Promise.all([one.shell('api'), two.shell('api'), roam.shell('web'), two.shell('docs-site')]);
  await expect.poll(() => roam.sessions()).toHaveLength(4);
  expect(await roam.refused(['rm', '--force', 'api'])).toMatch(/could mean (one:api, two:api|two:api, one:api)/);
  for (const reference of ['one:api', 'one:ap', first.id, first.id.slice(0, 6)])
    expect(await roam.show(reference)).toMatchObject({ id: first.id, machine: 'one' });
  expect(await roam.show('docs')).toMatchObject({ name: 'docs-site' });
  expect(await roam.refused(['rm', '--force', 'docs']), 'a prefix never deletes').toContain('full name');
  expect(await roam.refused(['show', 'dcos-site'])).toContain('"docs-site"');
  expect(await roam.refused(['diff', 'web', '--against', 'one:api'])).toContain('one is on local and the other on one');

  expect((await roam.sessions('m:two')).map(({ name }) => name).sort()).toEqual(['api', 'docs-site']);
  await roam.ok(['stop', 'm:two']);
  expect((await roam.sessions('s:stopped')).map(({ machine }) => machine)).toEqual(['two', 'two']);
});

test('lists, the archive and search cover every machine', nightly, async ({ roam, scripted, project, fleet }) => {
  const box = await fleet.add('box');
  await roam.ok(['repo', 'add', '--on', 'box', `file://${project.remote.path}`]);
  const here = await project.run({ name: 'here', group: 'ours', prompt: '[run echo needle]' });
  const there = await roam.dispatch({
    name: 'there',
    group: 'theirs',
    on: 'box',
    repo: 'app',
    prompt: '[run echo needle; echo x > a.local]',
  });
  await there.reaches('completed');

  expect(await roam.ok(['repo', 'ls'])).toMatch(/^app .*\nbox:app /m);
  expect((await roam.api.get('/worktrees')).map(({ machine }) => machine)).toEqual(['local', 'box']);
  const found = await roam.json(['search', 'needle']);
  expect(new Set(found.map(({ sessionName }) => sessionName))).toEqual(new Set(['here', 'box:there']));
  for (const { url } of found) expect(url).toContain((await roam.status()).url);

  for (const assignee of ['here', 'there']) await roam.api.post('/tickets', { title: `For ${assignee}`, assignee });
  await roam.api.post('/tickets', { title: 'For the group', group: 'theirs' });
  expect((await roam.api.get('/tickets')).map(({ id }) => id)).toEqual(['T1', 'box:T1', 'box:T2']);
  expect(await roam.json(['ticket', 'show', 'box:T1'])).toMatchObject({ title: 'For there' });
  expect(await roam.api.post('/tickets/T2/assign', { assignee: 'box:there' })).toMatchObject({ id: 'box:T2' });

  await roam.proc('echo built', { session: 'there', name: 'build' });
  await roam.procBecomes('build', { status: 'completed', machine: 'box' });
  expect(await roam.ok(['proc', 'logs', 'build'])).toBe('built\n');
  const ask = await box.scripted.apiOf(there).post(`/sessions/${there.id}/asks`, { text: 'May I?' });
  expect(await roam.api.post(`/asks/${ask.id}/verdict`, { approve: true })).toMatchObject({ status: 'approved' });

  const order = await roam.api.post('/order', { ids: ['here', 'there'] });
  expect(order[0].position).toBeLessThan(order[1].position);
  expect((await roam.show('there')).position).toBe(order[1].position);

  for (const { id } of [there, here]) await roam.api.post(`/sessions/${id}/archive?force=true`);
  const page = await roam.api.get('/archive', { limit: 1 });
  expect(page.sessions).toMatchObject([{ name: 'here' }]);
  expect(await roam.api.get('/archive', { limit: 1, after: page.next })).toMatchObject({
    sessions: [{ name: 'there' }],
    next: null,
  });
  const [entry] = await roam.api.get('/trash');
  expect(entry.name).toMatch(/^box:/);
  expect(await refusal(roam.api.delete(`/trash/${entry.name.slice(4)}`)), 'without its machine').toContain('trash');
  await roam.api.delete(`/trash/${entry.name}`);
  expect(await box.api.get('/trash')).toEqual([]);
  expect(scripted.launches()).toHaveLength(1);
});

test('a page sees who is present, and follows messages and the conversation', nightly, async ({ roam, fleet }) => {
  const box = await fleet.add('box');
  const agent = await box.scripted.ready();
  const phone = await roam.device('phone');
  const events = await phone.socket('/events');
  const { person } = await events.frame('sessions');
  await events.frame('machines');
  events.send({ type: 'visit', session: agent.id });
  events.send({ type: 'follow', conversations: [agent.id], messages: [agent.id] });
  await agent.becomes({ present: [{ id: person, name: 'phone' }] });
  await roam.session(agent.id).ask('Hello there');
  await expect.poll(() => events.all('message').at(-1)?.message).toMatchObject({ text: 'Hello there', done: true });
  await events.frame('conversation-changed', { id: agent.id });
  events.close();
  await agent.becomes({ present: [] });
});

test(
  'an agent on the hub sees no other machine, and cannot dispatch there',
  nightly,
  async ({ roam, scripted, fleet }) => {
    const box = await fleet.add('box');
    const there = await box.scripted.ready({ group: 'team' });
    const agent = await scripted.ready({ group: 'team' });
    const api = scripted.apiOf(agent);
    await expect.poll(() => roam.sessions()).toHaveLength(2);
    expect(await api.get('/sessions')).toMatchObject([{ id: agent.id }]);
    expect(await refusal(api.get(`/sessions/${there.id}`))).toContain('No session');
    for (const on of ['box', 'auto'])
      expect(await refusal(api.post('/agents', { on, cwd: box.folder }))).toContain('A team lives on one machine');
  },
);
