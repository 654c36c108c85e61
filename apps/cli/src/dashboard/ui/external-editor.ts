import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import type { Screen } from './screen.ts';

/**
 * Lets the user edit text in $VISUAL or $EDITOR. As in git, the variable is a shell command and may include arguments.
 */
export async function editInExternalEditor(screen: Screen, text: string): Promise<string> {
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  const folder = await mkdtemp(join(tmpdir(), 'roam-'));
  const file = join(folder, 'prompt.md');
  try {
    await writeFile(file, text);
    const { code } = await screen.runInTerminal(['/bin/sh', '-c', `${editor} "$@"`, 'sh', file]);
    if (code === 0)
      return new TextDecoder()
        .decode(await readFile(file))
        .replace(/\r\n/g, '\n')
        .trimEnd();
    const cause = `The editor "${editor}" ${code === 127 ? 'was not found' : 'exited with an error'}, so the text is unchanged.`;
    throw new RoamError('launch-failed', cause, 'Set EDITOR to the editor that you use.');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
