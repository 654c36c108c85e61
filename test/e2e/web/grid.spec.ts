import { expectNothingCovered } from '../../support/covering.ts';
import { expect, test } from '../../support/fixtures.ts';
import { pairPage } from '../../support/page.ts';
import { newPhone } from '../../support/phone.ts';

const SIZES = [
  [80, 24],
  [300, 30],
  [60, 120],
  [200, 60],
  [120, 40],
];

/** Draws like `top`: on the alternate screen, with a letter in each corner. It draws again after a resize. */
const CORNERS = String.raw`
  draw() { set -- $(stty size); printf '\033[?1049h\033[2J\033[HA\033[1;%dHB\033[%d;1HC\033[%d;%dHD' $2 $1 $1 $2; }
  trap draw WINCH; draw; while :; do sleep 0.2; done`;

/** Returns the letters that lie wholly inside a tile. */
function lettersInside(tile) {
  const frame = tile.querySelector('.terminal-frame').getBoundingClientRect();
  const walker = document.createTreeWalker(tile.querySelector('.xterm-rows'), NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  let letters = '';
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { 0: letter, index } of node.data.matchAll(/[A-D]/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + 1);
      const { left, top, right, bottom } = range.getBoundingClientRect();
      if (left > frame.left - 1 && top > frame.top - 1 && right < frame.right + 1 && bottom < frame.bottom + 1)
        letters += letter;
    }
  }
  return `${letters} in ${tile.querySelector('.xterm-rows').children.length} rows`;
}

for (const device of ['desktop', 'phone']) {
  test(`each tile shows its session's whole screen on a ${device}`, { tag: '@nightly' }, async ({ roam, browser }) => {
    for (const [cols, rows] of SIZES) await roam.start(`top-${cols}`, CORNERS, { size: { cols, rows } });
    const page =
      device === 'phone' ? await newPhone(browser) : await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(`${await pairPage(page, roam)}/grid`);
    async function expectWhole(name: string, rows: number) {
      const tile = page.getByRole('listitem').filter({ hasText: name });
      await tile.scrollIntoViewIfNeeded();
      await expect(tile.locator('.xterm-rows')).toBeAttached();
      await expect.poll(() => tile.evaluate(lettersInside), name).toBe(`ABCD in ${rows} rows`);
    }
    for (const [cols, rows] of SIZES) await expectWhole(`top-${cols}`, rows);
    await expectNothingCovered(page, 'grid');
    await page.screenshot({ path: `test-results/covering/${device}-grid.png` });

    (await (await roam.device()).attach('top-80')).send({ type: 'size', cols: 250, rows: 70, take: true });
    await expectWhole('top-80', 70);
    await page.setViewportSize({ width: 340, height: 500 });
    await expectWhole('top-300', 30);
    await page.context().close();
  });
}
