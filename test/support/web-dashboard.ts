// The parts of the web dashboard, and the steps that its tests share.

import { expect } from './fixtures.ts';
import { pairPage } from './page.ts';

export const items = (page) => page.getByRole('list', { name: 'Sessions' }).getByRole('listitem');
export const row = (page, name) => items(page).filter({ has: page.getByRole('link', { name, exact: true }) });
export const selected = (page) => page.locator('.session-list [aria-current]');
export const peek = (page) => page.getByRole('region', { name: 'Peek' });
export const input = (page) => page.getByRole('textbox', { name: 'Task for a new agent' });
export const replyBox = (page) => page.getByRole('textbox', { name: 'Reply' });
export const notices = (page) => page.getByRole('region', { name: 'Notices' });
export const option = (page, label) => page.locator('.question-options').getByRole('button', { name: label });
export const tickBox = (page, label) => page.getByRole('checkbox', { name: label });

export async function press(page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The modifier keys that the manual calls "Act". */
export const act = (key: string) => `${process.platform === 'darwin' ? 'Control' : 'Alt'}+${key}`;

export async function openDashboard(page, roam) {
  const url = await pairPage(page, roam);
  await expect(page.getByText('scripted · default model')).toBeVisible();
  await expect(page.getByText('Loading the sessions')).toHaveCount(0);
  return url;
}

export async function dispatched(page, roam, name: string) {
  await expect(selected(page).getByRole('link', { name, exact: true })).toBeVisible();
  return roam.session((await roam.show(name)).id);
}

/** A profile whose agent has hooks, and a transcript in Claude Code's form. */
export async function withTranscript(roam, scripted, records: [type: string, content: unknown][]) {
  // A prompt appears in the transcript only after it has been sent.
  const lines = records.map(([type, content]) => ({
    type,
    timestamp: new Date(Date.now() + 600_000),
    message: { content },
  }));
  const path = roam.write('transcript.jsonl', lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  scripted.configure('', scripted.profile('hooked', 'hooks = "own"', ['--hooks', '--transcript', path]));
}

export const CONVERSATION: [string, unknown][] = [
  ['user', 'Look around'],
  ['assistant', [{ type: 'tool_use', id: 'one', name: 'Bash', input: { command: 'ls <dir>' } }]],
  ['user', [{ type: 'tool_result', tool_use_id: 'one', content: '<b>listing</b>', is_error: true }]],
  ['user', 'By hand'],
  [
    'assistant',
    '### Found\n\n- [x] **two** `files`\n\n<script>alert(1)</script>\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n' +
      '[good](https://example.com/a) [bad](javascript:alert(1)) ![secret](https://example.com/leak.png)',
  ],
];
