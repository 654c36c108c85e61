import { RoamError } from '@roam/protocol/errors';
import { Option } from 'commander';
import { chooseServer } from '../../server/connect.ts';
import { agentToken } from '../../server/identity.ts';
import { type LocalFile, readLocalFiles } from '../../server/upload-files.ts';

export interface FileFlag {
  file?: string[];
}

export const fileOption = () =>
  new Option('--file <path>', 'upload a file from this machine and hand it to the agent; may be repeated').argParser(
    (path: string, earlier: string[] = []) => [...earlier, path],
  );

/** Call this before any request, so that a wrong path starts nothing and sends nothing. */
export async function readFileFlag({ file: paths }: FileFlag): Promise<LocalFile[]> {
  if (!paths) return [];
  // The server refuses these callers too, but in the middle of a large upload its reason can be lost.
  const { home, login } = chooseServer();
  if (login?.guest)
    throw new RoamError('refused', 'A share link does not let you upload files.', 'Ask the owner to send the file.');
  if (agentToken(home) !== undefined)
    throw new RoamError('refused', 'An agent may not upload files.', "Mention the file's path in the text instead.");
  return readLocalFiles(paths);
}
