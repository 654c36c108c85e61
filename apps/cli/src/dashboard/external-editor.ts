import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import type { Screen } from './screen.ts';

/** The editor is a shell line, as git takes it. */
export async function inEditor(screen: Screen, text: string): Promise<string> {
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  const folder = await mkdtemp(join(tmpdir(), 'roam-'));
  const file = join(folder, 'prompt.md');
  try {
    await writeFile(file, text);
    const { code } = await screen.lend(['/bin/sh', '-c', `${editor} "$@"`, 'sh', file], false);
    if (code === 0)
      return new TextDecoder()
        .decode(await readFile(file))
        .replace(/\r\n/g, '\n')
        .trimEnd();
    const cause = `The editor "${editor}" ${code === 127 ? 'was not found' : 'did not end well'}, so the text is as it was.`;
    throw new RoamError('launch-failed', cause, 'Set EDITOR to the one that you use.');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
