// "Fit to this screen": the session gets the size that shows on the phone, for as long as the phone is there.

import { pairingThrough } from '../../support/bad-link.ts';
import { expectNothingCovered } from '../../support/covering.ts';
import { chose, test } from '../../support/dialogs.ts';
import { expect } from '../../support/fixtures.ts';
import { button, pageShows, pairPage } from '../../support/page.ts';
import { SIDEWAYS, tap, UPRIGHT } from '../../support/phone.ts';

const nightly = { tag: '@nightly' };

async function openGrid(phone, roam, { id }) {
  await phone.goto(`${await pairPage(phone, roam)}/s/${id}`);
  await tap(phone, 'Show the grid');
}

async function fit(phone) {
  await phone.getByRole('button', { name: /^Fit to this screen/ }).tap();
  await expect(button(phone, 'Restore the previous size')).toBeVisible();
}

/** Waits until the whole screen shows at the normal font size, with no row to spare. Returns the session's rows. */
async function expectExactFit(phone, roam): Promise<number> {
  const measure = (frame) => {
    const rows = frame.querySelector('.xterm-rows');
    const spare = (frame.clientHeight - rows.offsetHeight) / rows.firstChild.offsetHeight;
    const { fontSize } = getComputedStyle(rows);
    return {
      rows: rows.children.length,
      spare: Math.floor(spare),
      fontSize,
      pans: frame.scrollWidth > frame.clientWidth,
    };
  };
  await expect(async () => {
    const { rows } = await roam.show('work');
    expect(await phone.locator('.terminal-frame').evaluate(measure)).toEqual({
      rows,
      spare: 0,
      fontSize: '14px',
      pans: false,
    });
  }).toPass({ timeout: 30_000 });
  return (await roam.show('work')).rows;
}

test('a shell gets the rows that show, whichever way the phone is held', nightly, async ({ roam, phone }) => {
  await openGrid(phone, roam, await roam.start('work', 'seq 100; cat'));
  await fit(phone);
  const upright = await expectExactFit(phone, roam);
  await phone.setViewportSize(SIDEWAYS);
  expect(await expectExactFit(phone, roam)).toBeLessThan(upright);
  await phone.setViewportSize(UPRIGHT);
  expect(await expectExactFit(phone, roam)).toBe(upright);

  // The browser's address bar slides in.
  await phone.setViewportSize({ ...UPRIGHT, height: UPRIGHT.height - 56 });
  expect(await expectExactFit(phone, roam)).toBeLessThan(upright);
});

test(
  'an agent keeps a usable screen beside a question, and gets the rest when it closes',
  nightly,
  async ({ roam, phone, claude }) => {
    const agent = await claude.opens('long edit');
    await openGrid(phone, roam, agent);
    await fit(phone);
    const besideQuestion = await expectExactFit(phone, roam);
    expect(besideQuestion).toBeGreaterThanOrEqual(12);

    await agent.answer('approve');
    await chose(agent, 'Yes');
    await expect(button(phone, 'Approve')).toHaveCount(0);
    expect(await expectExactFit(phone, roam)).toBeGreaterThan(besideQuestion + 5);

    await agent.send('edit');
    await expect(button(phone, 'Approve')).toBeVisible();
    expect(await expectExactFit(phone, roam)).toBe(besideQuestion);
  },
);

test('a window that shrinks to share the screen is not taken for a keyboard', nightly, async ({ roam, phone }) => {
  await openGrid(phone, roam, await roam.start('work', 'seq 100; cat'));
  await pageShows(phone, '100');
  await phone.setViewportSize({ ...UPRIGHT, height: 590 });
  await fit(phone);
  const rows = await expectExactFit(phone, roam);
  await phone.setViewportSize({ ...UPRIGHT, height: 440 });
  expect(await expectExactFit(phone, roam)).toBeLessThan(rows);
});

test('in landscape, a question goes beside a fitted terminal', nightly, async ({ roam, phone, claude }) => {
  await phone.setViewportSize(SIDEWAYS);
  await openGrid(phone, roam, await claude.opens('long edit'));
  await fit(phone);
  await expectExactFit(phone, roam);
  await expect(button(phone, 'Approve')).toBeInViewport({ ratio: 1 });
  await expectNothingCovered(phone, 'landscape');
});

test(
  'a session gets its size back when the phone falls silent, and is fitted again when it returns',
  nightly,
  async ({ roam, phone }) => {
    const { id } = await roam.start('work', 'cat');
    const { link, url } = await pairingThrough(roam);
    await phone.goto(url);
    await phone.getByRole('button', { name: 'Peek at work' }).waitFor();
    await phone.goto(new URL(`/s/${id}`, url).href);
    await tap(phone, 'Show the grid');
    await fit(phone);
    const rows = await expectExactFit(phone, roam);

    link.fail();
    // The phone still counts as attached, so this is not the slow check for dead connections.
    await roam.becomes('work', { cols: 120, rows: 40, attached: [{ ownsSize: false }] });
    link.recover();
    await roam.becomes('work', { rows, attached: [{ ownsSize: true }] });
  },
);
