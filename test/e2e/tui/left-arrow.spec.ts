// ← in an agent's empty input box leaves the session, in each client that has somewhere to go back to.

import { test } from '../../support/dialogs.ts';
import { expect } from '../../support/fixtures.ts';
import { openSession, pageScreen } from '../../support/page.ts';
import { KEYS, openDashboard, selected } from '../../support/terminal-dashboard.ts';

const nightly = { tag: '@nightly' };
const FOOTER = 'manual mode on';

function inTerminal(terminal, left: string) {
  return {
    type: (text) => terminal.type(text),
    pressLeft: () => terminal.type(KEYS.left),
    screen: () => terminal.screen(),
    hasLeft: () => terminal.shows(left),
  };
}

/** Each of these opens the agent's terminal in one client. */
const CLIENTS = {
  '`roam attach`': ({ roam }) => inTerminal(roam.inTerminal(['attach', 'work']), 'detached from "work"'),
  async 'the terminal dashboard'({ roam }) {
    const terminal = await openDashboard(roam);
    await selected(terminal, 'work');
    terminal.type('\r');
    return inTerminal(terminal, 'scripted · default model');
  },
  async 'the browser'({ roam, browser, agent }) {
    const page = await browser.newPage();
    roam.cleanUps.push(() => page.close());
    await openSession(page, roam, agent, FOOTER);
    return {
      type: (text) => page.keyboard.press(text === '\x03' ? 'Control+c' : text),
      pressLeft: () => page.keyboard.press('ArrowLeft'),
      screen: () => pageScreen(page),
      hasLeft: () => expect(page.getByRole('heading', { name: 'Sessions', exact: true })).toBeVisible(),
    };
  },
};

for (const [name, open] of Object.entries(CLIENTS)) {
  const tag = name === '`roam attach`' ? [] : '@nightly';

  test(`in ${name}, ← moves within a draft, and leaves from an empty box`, { tag }, async ({
    roam,
    browser,
    scripted,
    claude,
  }) => {
    const agent = await claude.ready();
    const client = await open({ roam, browser, agent });
    await expect.poll(client.screen).toContain(FOOTER);
    // The arrow follows the letter at once, before the agent has drawn it.
    await client.type('a');
    await client.pressLeft();
    await client.type('b');
    await expect.poll(client.screen).toContain('❯ ab');
    await client.type('\x03');
    await expect.poll(client.screen).not.toContain('❯ ab');
    await client.pressLeft();
    await client.hasLeft();
    expect(scripted.input(agent)).toBe(`a${KEYS.left}b\x03`);
  });

  test(
    `in ${name}, ← goes to the agent if the setting is off`,
    nightly,
    async ({ roam, browser, scripted, claude }) => {
      claude.configure('left_arrow_leaves = false');
      const agent = await claude.ready();
      const client = await open({ roam, browser, agent });
      await expect.poll(client.screen).toContain(FOOTER);
      await client.pressLeft();
      await client.type('a');
      await expect.poll(client.screen).toContain('❯ a');
      expect(scripted.input(agent)).toBe(`${KEYS.left}a`);
    },
  );
}

test('keys that follow the ← at once do not reach the agent', nightly, async ({ roam, scripted, claude }) => {
  const agent = await claude.ready();
  const client = await (await roam.device()).attach(agent.id, { canLeave: true });
  await client.frame('snapshot');
  for (const [index, key] of [KEYS.left, KEYS.up, '\r'].entries())
    client.send({ type: 'input', kind: 'key', seq: index + 1 }, key);
  await client.frame('leave');
  await client.frame('input-ack', { seq: 3 });
  await agent.keys('x');
  await agent.shows('❯ x');
  expect(scripted.input(agent)).toBe('x');
});

test('← goes to an open dialog', nightly, async ({ roam, scripted, claude }) => {
  const agent = await claude.opens('form');
  const terminal = roam.inTerminal(['attach', 'work']);
  await terminal.shows('Which pet?');
  terminal.type(KEYS.left + KEYS.down);
  await terminal.shows('❯ 2. Fish');
  expect(scripted.input(agent)).toContain(KEYS.left + KEYS.down);
});
