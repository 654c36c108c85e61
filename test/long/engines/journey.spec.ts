// The main journey through the web app, in the two engines that the other tests do not use.

import { writeFileSync } from 'node:fs';
import { Key } from 'selenium-webdriver';
import { expect, needs } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';
import { ENGINES, openBrowser } from './browsers.ts';

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`${name}: pair, dispatch, approve, review, type and copy`, async ({ roam, project, scripted }) => {
    needs('Xvfb', ...engine.programs);
    await roam.addRepo(project.main.path);
    const browser = await openBrowser(roam, engine);
    const shoot = async (step: string) =>
      writeFileSync(test.info().outputPath(`${step}.png`), await browser.screenshot());
    roam.cleanUps.push(() => shoot('last'));
    const { url } = await roam.api.post('/pairings');
    await browser.driver.get(url);
    await browser.find('body', 'scripted · default model');

    await browser.click('textarea', 'Task for a new agent');
    await browser.type('Ask first [permission]', Key.ENTER);
    await browser.click('.session-list li', 'May I?');
    const [{ id }] = await roam.sessions();
    const agent = roam.session(id);
    await browser.find('button:enabled', 'Approve');
    await shoot('question');
    await expect(async () => {
      // A button ignores a press in the moment after its dialog has appeared.
      if ((await agent.show()).prompt) await browser.click('button:enabled', 'Approve');
      expect((await agent.show()).summary).toBe('You chose: Yes');
    }).toPass();

    await browser.click('textarea', 'Reply');
    await browser.type('[run echo a note > notes.txt]', Key.ENTER);
    await agent.becomes({ readyForReview: true });
    await browser.driver.get(new URL(`/s/${id}/changes`, url).href);
    await browser.click('button', 'Comment on line 1');
    await browser.type('Say more.');
    await shoot('review');
    await browser.click('button', 'Send to the agent');
    await scripted.hears(agent, 'notes.txt:1\n> a note\nSay more.');

    const shell = await roam.shell('work');
    await browser.driver.get(new URL(`/s/${shell.id}`, url).href);
    await roam.becomes('work', { clients: 1 });
    await browser.cursorReaches(0);
    await browser.type('echo quince$((6 * 7))x', Key.BACK_SPACE, Key.ENTER);
    await browser.cursorReaches(2);
    await browser.selectWord('.xterm-screen', 1);
    await browser.withCtrl('c');
    await browser.type("seq -f 'row%g' 3000; echo got ");
    await browser.withCtrl('v');
    await roam.shows('work', 'echo got quince42');
    await browser.type(Key.ENTER);
    await roam.shows('work', /^got quince42$/m);
    await shoot('terminal');

    // The history view selects and copies in a way of its own.
    await browser.withCtrl('f', Key.SHIFT);
    await browser.click('input', 'Find');
    await browser.type('row1234', Key.ENTER);
    await browser.find('.history-row.current', 'row1234');
    await browser.selectWord('.history-row.current');
    await browser.withCtrl('c');
    await shoot('history');
    await browser.click('button', 'Back to live');
    await browser.find('.xterm-helper-textarea:focus');
    await browser.withCtrl('v');
    await roam.shows('work', 'ready$ row1234');
  });
}
