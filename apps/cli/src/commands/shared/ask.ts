import { createInterface } from 'node:readline/promises';

/** Asks on the terminal for one line. Returns undefined if the user presses Ctrl+C or Ctrl+D. */
export async function askLine(question: string): Promise<string | undefined> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<undefined>((resolve) => lines.once('close', () => resolve(undefined)));
  const answer = await Promise.race([lines.question(`${question} `).catch(() => undefined), closed]);
  lines.close();
  return answer?.trim();
}

export const isYes = (answer = '') => /^y(es)?$/i.test(answer);
