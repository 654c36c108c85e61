// The link is cut at every point of a send and a dispatch, and the server is killed there. SEED chooses the bytes, the
// moments of the kills, and which cuts are silent or followed by a reload. ROUNDS repeats it all with other choices.

import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { POINTS, pairingThroughCuts } from '../support/cutting-link.ts';
import { expect } from '../support/fixtures.ts';
import { test } from '../support/project.ts';
import { input, replyBox } from '../support/web-dashboard.ts';

const SEED = Number(process.env.SEED ?? 1);
const ROUNDS = Number(process.env.ROUNDS ?? 1);

const PROBE = /^GET \S+\/health\?/;
const choices = fc.noBias(fc.record({ percent: fc.nat(100), luck: fc.nat(5) }));

/** The faults to try: each cut of the request, a cut at each end of the probe before it, and a kill at each stage of the server's work. */
function plan(request: RegExp, longestWorkMs: number) {
  const round = [
    ...['before the request', 'before the answer'].map((point) => ({ request: PROBE, point, kills: false })),
    ...POINTS.map((point) => ({ request, point, kills: false })),
    ...['within its body', 'after the request', 'after the request', 'after the request', 'before the answer'].map(
      (point) => ({ request, point, kills: true }),
    ),
  ];
  const cuts = Array.from({ length: ROUNDS }, () => round).flat();
  return fc.sample(choices, { seed: SEED, numRuns: cuts.length }).map(({ percent, luck }, index) => ({
    ...cuts[index],
    ...{ text: `task${index}x`, share: percent / 100, isSilent: luck === 0, reloads: luck % 2 === 1 },
    killAfterMs: (percent / 100) * longestWorkMs,
  }));
}

/** For each client, how to send and how to dispatch. Both resolve once the client has shown that the request was sent. */
const CLIENTS = {
  async 'the CLI'({ other }, url) {
    await other.ok(['login', url]);
    return {
      send: (agent, text) => other.ok(['send', agent.id, text]),
      dispatch: (text) => other.ok(['run', '--repo', 'app', text]),
    };
  },
  async 'a browser'({ page }, url, link) {
    await page.goto(url);
    await expect(input(page)).toBeVisible();
    const unsent = () => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('unsent')));
    async function enter(box, text, { broken, reloads }) {
      await box.fill(text);
      await box.press('Enter');
      await broken;
      if (reloads) {
        // The page is closed before it can try again.
        const address = page.url();
        await page.goto('about:blank');
        link.isDown = false;
        await page.goto(address);
      }
      await expect.poll(unsent, { timeout: 60_000 }).toEqual([]);
      await expect(box, 'the text is not offered again').toHaveValue('');
    }
    return {
      canReload: true,
      async send(agent, text, cut) {
        if (!page.url().includes(agent.id)) await page.goto(new URL(`/s/${agent.id}/conversation`, url).href);
        await enter(replyBox(page), text, cut);
      },
      dispatch: (text, cut) => enter(input(page), `@app ${text}`, cut),
    };
  },
};

async function prepare(open, fixtures) {
  const { roam, project } = fixtures;
  await roam.addRepo(project.main.path);
  const { link, url } = await pairingThroughCuts(roam);
  const client = await open(fixtures, url, link);
  let { pid } = await roam.status();

  /** Breaks the next request as planned, while `act` makes it. */
  async function cutting(cut, act) {
    const reloads = client.canReload && cut.reloads;
    async function whenBroken() {
      link.isDown = reloads;
      if (!cut.kills) return;
      await delay(cut.killAfterMs);
      await roam.kill(pid);
      await roam.up();
      ({ pid } = await roam.status());
    }
    const broken = link.breakNext(cut.request, cut.point, { ...cut, whenBroken });
    const title = `${cut.text}: ${cut.point}${cut.kills ? ', with a kill' : ''}`;
    await test.step(title, () => Promise.all([broken, act({ broken, reloads })]), { timeout: 120_000 });
  }
  return { client, cutting };
}

for (const [name, open] of Object.entries(CLIENTS)) {
  test(`a message from ${name} arrives once, wherever the link is cut`, async ({
    roam,
    other,
    page,
    project,
    scripted,
  }) => {
    test.setTimeout(ROUNDS * 300_000);
    const agent = await scripted.ready({ name: 'work' });
    const { client, cutting } = await prepare(open, { roam, other, page, project });
    const cuts = plan(/^POST \S+\/messages /, 20);
    for (const cut of cuts) await cutting(cut, (how) => client.send(agent, cut.text, how));

    await agent.ask('the last');
    const texts = [...cuts.map(({ text }) => text), 'the last'];
    expect((await agent.messages()).map(({ text }) => text)).toEqual(texts);
    expect(scripted.prompts(agent)).toEqual(texts);
  });

  test(`a dispatch from ${name} starts one agent, wherever the link is cut`, async ({
    roam,
    other,
    page,
    project,
    scripted,
  }) => {
    test.setTimeout(ROUNDS * 300_000);
    const { client, cutting } = await prepare(open, { roam, other, page, project });
    const cuts = plan(/^POST \S+\/agents /, 600);
    for (const cut of cuts) await cutting(cut, (how) => client.dispatch(cut.text, how));

    const sessions = await roam.sessions();
    const texts = cuts.map(({ text }) => text);
    expect(sessions.map(({ name }) => name)).toEqual(texts);
    for (const { id, name } of sessions) {
      const agent = roam.session(id);
      await scripted.hears(agent, name);
      expect(scripted.prompts(agent)).toEqual([name]);
      expect(scripted.launches(agent)).toHaveLength(1);
    }
    expect(project.main.branches.toSorted()).toEqual(['main', ...texts.map((text) => `roam/${text}`)].toSorted());
  });
}
