// Set-up for tests of predicted echo. They do not time anything: they cut the way back, so only a prediction can show a key.

import { pairingThrough } from './bad-link.ts';

/** Logs the `other` machine in to roam through a link with a round trip of 120 ms, and attaches it to a session. */
export async function attachOverSlowLink(roam, other, id: string) {
  const { link, url } = await pairingThrough(roam, { delayMs: 60 });
  await other.ok(['login', url]);
  return { link, terminal: other.inTerminal(['attach', id]) };
}

/** Resolves with the first screen that matches, even if the terminal shows it only for a moment. */
export function everShows(terminal, expected: string): Promise<string> {
  return new Promise((resolve) => {
    terminal.xterm.onWriteParsed(() => terminal.screen().includes(expected) && resolve(terminal.screen()));
  });
}
