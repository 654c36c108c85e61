import { AxeBuilder } from '@axe-core/playwright';
import { expect } from './expect.ts';
import { expectThumbFit, SIDEWAYS, SIDEWAYS_TYPING, UPRIGHT, UPRIGHT_TYPING } from './phone.ts';

/** Checks a phone's screen upright and sideways, and saves pictures. With `box`, it also checks it with the keyboard open. */
export async function look(page, name, { box = undefined, stays = [] } = {}) {
  const postures = { upright: UPRIGHT, sideways: SIDEWAYS };
  const typing = box ? { 'upright-typing': UPRIGHT_TYPING, 'sideways-typing': SIDEWAYS_TYPING } : {};
  // A dialog with a field waits for the keyboard before it shows.
  for (const layer of await page.locator('.backdrop, .modal').all()) await expect(layer).toHaveCSS('opacity', '1');
  for (const [posture, size] of Object.entries({ ...postures, ...typing })) {
    if (posture === 'upright-typing') await box.focus();
    await page.setViewportSize(size);
    await expectThumbFit(page, `${name}, ${posture}`);
    for (const part of box ? [box, ...stays] : [])
      await expect.soft(part, `${name}, ${posture}`).toBeInViewport({ ratio: 0.5 });
    await page.screenshot({ path: `test-results/phone/${name}-${posture}.png` });
  }
  await box?.blur();
  await page.setViewportSize(UPRIGHT);
  // For a few seconds, react-aria's announcer still names a button that has gone.
  const { violations } = await new AxeBuilder({ page })
    .exclude('[data-live-announcer]')
    .withTags(['wcag2a', 'wcag2aa'])
    .analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
      name,
    )
    .toEqual([]);
}
