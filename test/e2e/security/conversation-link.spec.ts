// An agent prints its conversation again, so a link to one with earlier turns gives the conversation and no terminal.

import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { conversationOf, expectNoLeak, watchEverything } from '../../support/guest-reach.ts';
import { button, openSession, pageShows } from '../../support/page.ts';
import { phone } from '../../support/phone.ts';
import { commandLines } from '../../support/processes.ts';
import { test as base } from '../../support/scripted.ts';
import { replyBox } from '../../support/web-dashboard.ts';

const SECRET = 'quince42';

/** Three profiles whose agents print their earlier turns. They differ in where roam reads the conversation from. */
function configure(scripted, settings = '') {
  const hooked = (name, ...args) => scripted.profile(name, 'hooks = "own"', ['--shows-past', '--hooks', ...args]);
  const transcript = join(scripted.roam.folder, 'transcript.jsonl');
  const profiles = [scripted.profile('inbox', '', ['--shows-past']), hooked('hooks')];
  scripted.configure(settings, [...profiles, hooked('transcript', '--transcript', transcript)].join(''));
}

const test = base.extend({
  phone,
  scripted: async ({ scripted }, use) => {
    configure(scripted);
    await use(scripted);
  },
});

async function toldSecret(scripted, fields?) {
  const agent = await scripted.dispatch({
    agent: 'hooks',
    prompt: `Remember ${SECRET} [run echo ${SECRET}]`,
    ...fields,
  });
  await agent.reaches('completed');
  return agent;
}

async function joinPage(page, url) {
  await page.goto(url);
  await page.getByRole('textbox', { name: 'Your name' }).fill('Sam');
  await button(page, 'Join').click();
}

for (const source of ['inbox', 'hooks', 'transcript']) {
  test(`a secret stays out through a resize, an idle stop and a respawn, with the ${source} as the source`, {
    tag: '@nightly',
  }, async ({ roam, scripted }) => {
    const agent = await toldSecret(scripted, { agent: source });
    const record = (...said) => {
      const line = ([type, content]) => `${JSON.stringify({ type, timestamp: new Date(), message: { content } })}\n`;
      if (source === 'transcript') appendFileSync(join(roam.folder, 'transcript.jsonl'), said.map(line).join(''));
    };
    const earlier = [
      ['user', `Remember ${SECRET}`],
      ['assistant', SECRET],
    ];
    record(...earlier);
    const guest = await roam.guest(agent.id, 'Sam', { role: 'drive' });
    const watched = await watchEverything(guest);
    const takesTurn = async (prompt) => {
      await agent.ask(prompt);
      record(['user', prompt], ['assistant', 'Done.']);
      const answers = await expectNoLeak(guest, SECRET, watched);
      expect(answers['GET /sessions/:id/conversation']).toContain(prompt);
    };

    (await (await roam.device()).attach(agent.id)).send({ type: 'size', cols: 70, rows: 20, take: true });
    await agent.becomes({ cols: 70 });
    await takesTurn('After the resize');
    configure(scripted, 'idle_stop = "1s"');
    await roam.restart();
    await agent.becomes({ dormant: 'idle' });
    await expectNoLeak(guest, SECRET);
    configure(scripted);
    await roam.restart();
    // When an agent resumes, it may copy its earlier turns into a new transcript, with new timestamps.
    record(...earlier);
    await takesTurn('After the idle stop');
    await agent.respawn({ force: true });
    await takesTurn('After the respawn');

    expect(await roam.logs(agent.id)).toContain(SECRET);
    const { entries, ...rest } = JSON.parse(await conversationOf(guest));
    expect(rest).toMatchObject({ source, hasEarlier: false });
    expect(entries.map(({ text }) => text)).toEqual(
      ['resize', 'idle stop', 'respawn'].flatMap((step) => [`After the ${step}`, 'Done.']),
    );
  });
}

/** A guest who may drive, and a record of all that the guest's sockets receive. */
async function joinAsDriver(roam, agent) {
  const guest = await roam.guest(agent.id, 'Kim', { role: 'drive' });
  return { guest, watched: await watchEverything(guest), asGuest: agent.as(guest) };
}

test('a guest sees the reply of a turn that was under way, but not its prompt', async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ agent: 'hooks', prompt: `Remember ${SECRET} [hold go]` });
  await agent.reaches('working');
  const { guest, watched } = await joinAsDriver(roam, agent);
  await expectNoLeak(guest, SECRET);
  expect(await guest.get(`/sessions/${agent.id}`)).toMatchObject({ state: 'working', name: 'hooks' });
  roam.write('go', '');
  await expect.poll(() => conversationOf(guest)).toContain('Held until go.');
  await expectNoLeak(guest, SECRET, watched);
});

test('a guest answers a dialog, and gets its text without the screen above it', async ({ roam, scripted }) => {
  const agent = await toldSecret(scripted, { name: 'work' });
  const { guest, watched, asGuest } = await joinAsDriver(roam, agent);
  await asGuest.send('Tidy [permission rm -r build]');
  expect((await agent.reaches('needs-input')).prompt.text).toContain(SECRET);
  const { prompt } = await guest.get(`/sessions/${agent.id}`);
  expect(prompt).toMatchObject({ text: 'May I?\nrm -r build', options: ['Yes, and always allow it', 'Yes', 'No'] });
  await expectNoLeak(guest, SECRET);

  await asGuest.answer('approve', prompt.id);
  await expect.poll(asGuest.messages).toMatchObject([{ reply: 'You chose: Yes' }]);
  expect(await refusal(asGuest.answer('deny', prompt.id))).toMatch(/^That dialog of "work" is no longer open\.\n/);
  await expectNoLeak(guest, SECRET, watched);
});

test('a guest who has no terminal can interrupt a turn, but cannot press keys', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await toldSecret(scripted);
  const { guest, watched, asGuest } = await joinAsDriver(roam, agent);
  await asGuest.send('Wait [hold never]');
  await agent.reaches('working');
  expect(await asGuest.interrupt()).toMatchObject({ state: 'idle' });
  expect(await refusal(asGuest.keys('x'))).toContain('not the terminal');
  await expectNoLeak(guest, SECRET, watched);
});

test('a resumed conversation counts as earlier turns, even before the agent has drawn it', async ({
  roam,
  scripted,
}) => {
  roam.write('old.said', `${SECRET}\n`);
  const agent = await scripted.dispatch({ agent: 'inbox', resume: 'old', args: ['--start-after', 'go', '--trust'] });
  const guest = await roam.guest(agent.id, 'Sam', { role: 'approve' });
  const watched = await watchEverything(guest);
  roam.write('go', '');
  expect((await agent.reaches('needs-input')).prompt).toMatchObject({ kind: 'setup' });
  await expectNoLeak(guest, SECRET, watched);
  expect(await guest.json('GET', `/sessions/${agent.id}`)).toMatchObject({ state: 'needs-input', prompt: null });
});

test('a link to a new agent gives its terminal, until it resumes another conversation', { tag: '@nightly' }, async ({
  roam,
  other,
  scripted,
  page,
}) => {
  roam.write('old.said', `${SECRET}\n`);
  const agent = await scripted.ready({ agent: 'hooks' });
  const guest = await roam.guest(agent.id, 'Sam');
  const watched = await watchEverything(guest);
  await joinPage(page, guest.share.url);
  await agent.ask('First words');
  await agent.respawn({ force: true });
  const terminal = other.inTerminal(['attach', guest.share.url]);
  await agent.ask('Second words');
  await Promise.all([terminal.shows('"Second words"'), pageShows(page, '"Second words"')]);
  expect(await roam.api.get('/shares')).toMatchObject([{ shows: 'terminal' }]);

  await agent.send('/resume old', { command: true });
  await roam.shows(agent.id, SECRET);
  await agent.ask('Third words');
  await expectNoLeak(guest, SECRET, watched);
  await terminal.shows('Third words');
  expect(terminal.received).not.toContain(SECRET);
  await expect(page.locator('article.prompt').last()).toContainText('Third words');
  expect(await roam.api.get('/shares')).toMatchObject([{ shows: 'conversation' }]);
  expect(JSON.stringify(await agent.audit())).toContain('now shows only the conversation');
});

test('an agent that is started by hand ends the terminal of a link to its shell', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  roam.write('old.said', `${SECRET}\n`);
  const shell = roam.session((await roam.shell('work')).id);
  const guest = await roam.guest(shell.id, 'Sam');
  const watched = await watchEverything(guest);
  const following = await guest.request('GET', `/sessions/${shell.id}/logs?follow=true`);
  const followed = [];
  const isCut = following.body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => void followed.push(text) }))
    .catch(() => {});
  await expect.poll(() => watched.map((socket) => socket.text()).join()).toContain('ready$');

  await shell.keys(`${scripted.command.join(' ')} --shows-past --resume old`, 'Enter');
  await shell.reaches('idle');
  await shell.ask('Later words');
  await expectNoLeak(guest, SECRET, watched);
  await isCut;
  expect(followed.join('')).not.toContain(SECRET);
  expect(await conversationOf(guest)).toContain('Later words');

  // The agent could be started again, so a link that is made after it has left shows no terminal either.
  await shell.send('/exit', { command: true });
  await shell.becomes({ agent: null });
  await roam.restart();
  await expectNoLeak(guest, SECRET);
  expect(await shell.share()).toMatchObject({ shows: 'conversation' });
});

test('links that 0.1.0 stored become safe by themselves', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const fresh = await scripted.ready({ agent: 'hooks' });
  const plain = await roam.start('plain', `echo ${SECRET}; printf '\\033[?1049hfull'; cat`);
  await roam.shows('plain', 'full');
  roam.write('old.said', `${SECRET}\n`);
  const adopted = await scripted.ready({ agent: 'inbox', resume: 'old' });
  const [told, stopped] = [await toldSecret(scripted), await toldSecret(scripted)];
  await stopped.stop();
  const guests = [];
  for (const { id } of [fresh, plain, adopted, told, stopped]) guests.push(await roam.guest(id, 'Sam'));
  for (const agent of [fresh, adopted]) await agent.ask('Later words');

  await roam.down();
  const database = new Sqlite(join(roam.home, 'roam.db'));
  database.exec(`UPDATE shares SET value = json_remove(value, '$.shows')`);
  database.close();
  await roam.up();
  for (const guest of guests) await expectNoLeak(guest, SECRET);
  const kinds = (await roam.api.get('/shares')).map(({ shows }) => shows);
  expect(kinds).toEqual(['terminal', 'terminal', 'conversation', 'conversation', 'conversation']);
});

test('roam share says which kind of link it made, and how to get the other kind', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  await toldSecret(scripted, { name: 'work' });
  expect(await roam.ok(['share', 'work'])).toMatch(/conversation from now on.*\n.*`roam share work --history`/);
  expect(await roam.ok(['share', 'work', '--history'])).toMatch(/all that came before.*\n.*without --history/);
  expect(await roam.ok(['shares'])).toMatch(/conversation since the link.*\n.*terminal and all history/);
});

test('a link with history gives the terminal, with its earlier turns', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await toldSecret(scripted);
  const guest = await roam.guest(agent.id, 'Kim', { history: true });
  await (await guest.attach(agent.id)).shows(SECRET);
});

test('roam attach shows a conversation as text, through a restart, and takes messages and answers', {
  tag: '@nightly',
}, async ({ roam, other, scripted }) => {
  const agent = await toldSecret(scripted);
  const { url } = await agent.share({ role: 'drive' });
  const terminal = other.inTerminal(['attach', url, '--name', 'Lee']);
  await terminal.shows('shows the conversation');
  expect(commandLines()).not.toContain(url.split('#')[1]);
  terminal.type('Tidy [permission rm -r build]\r');
  await terminal.shows(/rm -r build\n +1\. Yes, and/);
  await expect(async () => {
    terminal.type('2\r');
    await expect.poll(() => scripted.input(agent), { timeout: 5000 }).toMatch(/2\r?$/);
  }).toPass();
  await terminal.shows('You chose: Yes');
  expect(scripted.prompts(agent)[1].trim()).toBe('[Message from the guest "Lee"] Tidy [permission rm -r build]');

  await roam.restart();
  await agent.ask('Last words');
  await terminal.shows('Last words');
  await agent.stop();
  await terminal.shows('was stopped');
  expect(terminal.received).not.toContain(SECRET);
});

test('roam attach to a conversation ends when its link is revoked', { tag: '@nightly' }, async ({
  roam,
  other,
  scripted,
}) => {
  const agent = await toldSecret(scripted, { name: 'work' });
  const { url, id } = await agent.share();
  await other.ok(['login', url]);
  await agent.ask('Later words');
  const terminal = other.inTerminal(['attach', 'work']);
  await terminal.shows('Later words');
  await roam.api.delete(`/shares/${id}`);
  await terminal.shows('expired or was revoked');
  expect((await terminal.exited).exitCode).toBe(1);
});

test('roam logs prints a conversation as text, and roam screen is refused', { tag: '@nightly' }, async ({
  roam,
  other,
  scripted,
}) => {
  const agent = await toldSecret(scripted, { name: 'work' });
  const guest = await roam.guest(agent.id, 'Lee', { role: 'drive' });
  await other.ok(['login', '-', '--name', 'Sam'], { input: `${guest.share.url}\n` });
  await agent.ask("Colours [run printf 'red\\033[31m\\nblue']");
  await agent.as(guest).ask('Tidy');
  expect(await other.ok(['logs', 'work'])).toMatch(
    /^> owner: Colours.*\nred␛\[31m\nblue\n\n> Lee \(guest\): Tidy\nDone\.\n$/,
  );
  expect(await other.ok(['logs', 'work', '-n', '1'])).toBe('Done.\n');
  expect(await other.refused(['screen', 'work'])).toContain('not the terminal');
});

test('roam logs -f prints each part of a conversation once, through a restart, until the agent stops', {
  tag: '@nightly',
}, async ({ roam, other, scripted }) => {
  const agent = await toldSecret(scripted, { name: 'work' });
  await other.ok(['login', (await agent.share({ role: 'approve' })).url]);
  const following = other.follow(['logs', '-f', 'work']);
  await agent.send('Tidy [permission rm -r build]');
  await expect.poll(() => following.stdout).toContain('2. Yes');
  await agent.answer('approve');
  await agent.reaches('completed');

  await roam.restart();
  await agent.ask('Last words');
  await expect.poll(() => following.stdout).toContain('Last words');
  await agent.stop();
  expect(await following.exit).toBe(0);
  expect(following.stdout.match(/You chose: Yes|Last words/g)).toEqual(['You chose: Yes', 'Last words']);
  expect(following.stdout).not.toContain(SECRET);
});

test('the Share dialog offers both links, and chooses the conversation by default', { tag: '@nightly' }, async ({
  roam,
  scripted,
  page,
}) => {
  await openSession(page, roam, await toldSecret(scripted), SECRET);
  await button(page, 'Share').click();
  await expect(page.getByRole('radio', { name: /^The conversation, from now on/ })).toBeChecked();
  await page.getByRole('radio', { name: /^The terminal, with all history/ }).check();
  await button(page, 'Make the link').click();
  await button(page, 'Make another link').click();
  await page.getByRole('radio', { name: /^Approve/ }).check();
  await page.screenshot({ path: 'test-results/phone/desktop-share-choice.png' });
  await button(page, 'Make the link').click();
  await expect(page.getByRole('list', { name: 'Active links' })).toContainText(
    /View, terminal and all history.*Approve, conversation since the link/,
  );
});

test("a guest's phone and browser show the conversation live, and nothing else", { tag: '@nightly' }, async ({
  scripted,
  page,
  phone,
}) => {
  const agent = await toldSecret(scripted, { name: 'work' });
  const { url } = await agent.share({ role: 'approve' });
  const refused = [];
  for (const guest of [phone, page]) {
    guest.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
    await joinPage(guest, url);
    await expect(guest.getByText('Nothing has been said since this link was made')).toBeVisible();
    await expect(guest.getByRole('link', { name: /Terminal|Replay/ })).toHaveCount(0);
  }
  await agent.send('Tidy [permission rm -r build]');
  await expect(phone.getByRole('region', { name: 'Asks for permission' })).toContainText('rm -r build');
  await phone.screenshot({ path: 'test-results/phone/guest-conversation.png' });
  await page.screenshot({ path: 'test-results/phone/desktop-guest-conversation.png' });
  await button(phone, 'Approve').tap();
  await page.goto(`${page.url().replace(/\/conversation$/, '')}/replay`);
  for (const guest of [phone, page]) {
    await expect(guest.getByText('You chose: Yes')).toBeVisible();
    await expect(replyBox(guest)).toBeVisible();
    expect(await guest.content()).not.toContain(SECRET);
  }
  expect(refused).toEqual([]);
});
