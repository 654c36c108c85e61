// Starts Firefox and WebKit. Playwright can drive only its own builds of these, so the tests use WebDriver.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Builder, Key } from 'selenium-webdriver';
import { findProgram } from '../../../scripts/programs.ts';
import { expect } from '../../support/expect.ts';
import { occupyPort } from '../../support/network.ts';

const ROW_PX = 18;

export const ENGINES = {
  Firefox: {
    programs: ['geckodriver'],
    driver: (port) => ['geckodriver', '--port', port, '--websocket-port', '0'],
    capabilities: () => ({
      browserName: 'firefox',
      'moz:firefoxOptions': { binary: findProgram('firefox-esr', 'firefox') },
    }),
  },
  WebKit: {
    programs: ['WebKitWebDriver'],
    driver: (port) => ['WebKitWebDriver', `--port=${port}`],
    capabilities: () => ({ browserName: 'MiniBrowser' }),
  },
};

function startProgram(roam, [program, ...args], env, stdio) {
  const child = spawn(findProgram(program), args, {
    env: { ...roam.env, ...env },
    cwd: roam.folder,
    stdio,
    detached: true,
  });
  const exited = once(child, 'exit');
  roam.cleanUps.push(() => {
    process.kill(-child.pid, 'SIGKILL');
    return exited;
  });
  return child;
}

/** Each browser gets a real window, because a headless one has no clipboard of the desktop. */
export async function openBrowser(roam, { driver, capabilities }) {
  const xvfb = startProgram(roam, ['Xvfb', '-displayfd', '1', '-screen', '0', '1400x1000x24'], {}, [
    'ignore',
    'pipe',
    'ignore',
  ]);
  const [display] = await once(xvfb.stdout, 'data');
  const { port, close } = await occupyPort(roam);
  await close();
  const env = { DISPLAY: `:${Number(display)}`, NO_AT_BRIDGE: '1', DBUS_SESSION_BUS_ADDRESS: 'disabled:' };
  startProgram(roam, driver(`${port}`), env, 'ignore');
  const url = `http://127.0.0.1:${port}`;
  await expect
    .poll(() =>
      fetch(`${url}/status`).then(
        ({ ok }) => ok,
        () => false,
      ),
    )
    .toBe(true);
  const session = await new Builder().usingServer(url).withCapabilities(capabilities()).build();
  await session.manage().window().setRect({ x: 0, y: 0, width: 1280, height: 900 });
  return new Browser(session);
}

class Browser {
  constructor(driver) {
    this.driver = driver;
  }

  /** Waits for a visible element that matches a CSS selector and has this text or label. */
  async find(selector: string, text = '') {
    const search = (selector, text) =>
      [...document.querySelectorAll(selector)].find(
        (element) =>
          element.getClientRects().length > 0 &&
          `${element.ariaLabel} ${element.textContent}`.replaceAll('\u00a0', ' ').includes(text),
      );
    await expect
      .poll(() => this.driver.executeScript(search, selector, text), `${selector} with "${text}"`)
      .toBeTruthy();
    return this.driver.executeScript(search, selector, text);
  }

  async click(selector: string, text?: string) {
    await (await this.find(selector, text)).click();
  }

  type(...keys: string[]) {
    return this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
  }

  withCtrl(key: string, ...others: string[]) {
    const held = [Key.CONTROL, ...others];
    const actions = this.driver.actions();
    for (const modifier of held) actions.keyDown(modifier);
    actions.sendKeys(key);
    for (const modifier of held) actions.keyUp(modifier);
    return actions.perform();
  }

  /** Waits until the terminal's cursor is in this row. Its text cannot be read, since WebKit draws it with WebGL. */
  async cursorReaches(row: number) {
    const input = await this.find('.xterm-helper-textarea:focus');
    const readRow = ({ style }) => Math.round(Number.parseFloat(style.top) / Number.parseFloat(style.height));
    await expect.poll(() => this.driver.executeScript(readRow, input)).toBe(row);
  }

  /** Double-clicks the first word in an element's row. */
  async selectWord(selector: string, row = 0) {
    const { x, y } = await (await this.find(selector)).getRect();
    const point = { x: Math.round(x + 12), y: Math.round(y + (row + 0.5) * ROW_PX) };
    await this.driver.actions().move(point).doubleClick().perform();
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await this.driver.takeScreenshot(), 'base64');
  }
}
