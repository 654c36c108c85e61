import { readFileSync } from 'node:fs';
import { pairingThrough } from '../../support/bad-link.ts';
import { expect, needs, test } from '../../support/fixtures.ts';
import { pageScreen } from '../../support/page.ts';
import { expectCounting } from '../../support/roam.ts';
import { startSshd } from '../../support/sshd.ts';

/** Each client opens a session through the link, and returns functions to type and to read the screen. */
const CLIENTS = {
  async 'roam attach'({ other }, url, session) {
    await other.ok(['login', url]);
    const terminal = other.inTerminal(['attach', session.id], { rows: 200 });
    return { type: (text) => terminal.type(text), screen: () => terminal.screen() };
  },
  async 'a browser'({ page }, url, session) {
    await page.setViewportSize({ width: 1000, height: 3600 });
    await page.goto(url);
    await page.getByRole('link', { name: session.name }).click();
    return { type: (text) => page.keyboard.type(text), screen: () => pageScreen(page) };
  },
};

for (const [name, open] of Object.entries(CLIENTS)) {
  test(`${name} loses and repeats nothing through delays, cuts, silent drops and a restart`, {
    tag: '@nightly',
  }, async ({ roam, other, page }) => {
    const session = await roam.start('echo', 'stty -echo; echo listening; tee typed');
    const { link, url } = await pairingThrough(roam, { delayMs: 40, bytesPerSecond: 1_000_000 });
    const client = await open({ other, page }, url, session);
    await expect.poll(client.screen).toContain('listening');

    let count = 0;
    const typeSome = async () => {
      for (let lines = 0; lines < 3; lines++) await client.type(`key ${++count}\r`);
    };
    const typed = () => readFileSync(`${roam.folder}/typed`, 'utf8');
    const arrived = () => expect.poll(typed).toContain(`key ${count}\n`);
    const troubles = [
      () => link.cut(),
      () => link.drop('up', 'down'),
      async () => {
        // The keys arrive and are not confirmed, so the client sends them again.
        link.drop('down');
        await typeSome();
        await arrived();
        link.cut();
      },
      async () => {
        await roam.killServer();
        await roam.up();
      },
    ];
    for (const trouble of troubles) {
      const { opened } = link;
      await trouble();
      await typeSome();
      await expect.poll(client.screen).toContain(`key ${count}`);
      expect(link.opened).toBeGreaterThan(opened);
    }

    expect(expectCounting(typed(), 'key ')).toBe(count);
    await expect.poll(client.screen).toBe(`listening\n${typed().trimEnd()}`);
  });
}

test('input that a dead link holds for 10 s is dropped with a notice, and never typed', { tag: '@nightly' }, async ({
  roam,
  other,
}) => {
  await roam.start('echo', 'stty -echo; echo listening; cat');
  const { link, url } = await pairingThrough(roam);
  await other.ok(['login', url]);
  const terminal = other.inTerminal(['attach', 'echo']);
  await terminal.shows('listening');
  link.isDown = true;
  link.drop('up', 'down');
  terminal.type('stale\r');
  await terminal.shows('unconfirmed for 10 s is not sent again');

  link.isDown = false;
  link.cut();
  await terminal.shows('unconfirmed for 10 s was dropped');
  await terminal.shows(/^listening$/);
  terminal.type('fresh\r');
  await terminal.shows(/^listening\nfresh$/);
});

const SLOW = { delayMs: 25, bytesPerSecond: 100_000 };
const TERMINALS = {
  async 'a slow link'({ roam, other }) {
    await other.ok(['login', (await pairingThrough(roam, SLOW)).url]);
    return other.inTerminal(['attach', 'work']);
  },
  async 'slow SSH'({ roam }) {
    needs('sshd', 'ssh');
    return (await startSshd(roam, SLOW))('attach work');
  },
};

for (const [name, open] of Object.entries(TERMINALS)) {
  test(`Ctrl+C gets through promptly during a flood, on ${name}`, { tag: '@nightly' }, async ({ roam, other }) => {
    await roam.shell('work');
    const terminal = await open({ roam, other });
    await terminal.shows('ready$');
    terminal.type('yes flooding\r');
    await expect.poll(() => terminal.received).toContain('output was skipped');

    const before = terminal.received.length;
    terminal.type('\x03');
    await terminal.shows(/ready\$$/);
    // Without flow control, the sockets on the way would buffer megabytes.
    expect(terminal.received.length - before).toBeLessThan(300_000);
  });
}
