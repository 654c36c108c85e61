import { createRequire } from 'node:module';
import { expect } from '../../test/support/fixtures.ts';

const FOLDER = 'test-results/screens';

/** Waits for a text, and saves the page in both themes. */
export async function shoot(page, name: string, shown: string | RegExp) {
  await expect(page.getByText(shown).first()).toBeVisible();
  // On a phone, a dialog with a text field stays transparent while it waits for the keyboard.
  for (const backdrop of await page.locator('.backdrop').all()) await expect(backdrop).toHaveCSS('opacity', '1');
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await page.screenshot({ path: `${FOLDER}/${name}-${colorScheme}.png` });
  }
}

/** Waits for a text, and saves a terminal's screen. The page draws it by playing all that the terminal was sent. */
export async function shootTerminal(page, terminal, name: string, shown: string | RegExp) {
  await terminal.shows(shown);
  const { resolve } = createRequire(new URL('../../apps/web/', import.meta.url));
  await page.setContent('<div id="screen" style="width: fit-content"></div>');
  await page.addStyleTag({ path: resolve('@xterm/xterm/css/xterm.css') });
  await page.addScriptTag({ path: resolve('@xterm/xterm') });
  const { cols, rows } = terminal.xterm;
  await page.evaluate(
    async ({ received, ...size }) => {
      const copy = new window.Terminal({ ...size, fontFamily: 'monospace' });
      copy.open(document.getElementById('screen'));
      await new Promise((done) => copy.write(received, done));
      await new Promise(requestAnimationFrame);
    },
    { received: terminal.received, cols, rows },
  );
  await page.locator('#screen').screenshot({ path: `${FOLDER}/${name}.png` });
}
