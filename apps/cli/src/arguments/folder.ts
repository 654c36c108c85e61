import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { expandTilde } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';

export function absoluteFolder(folder = '.'): string {
  try {
    return resolve(expandTilde(folder, homedir()));
  } catch {
    throw new RoamError(
      'missing-folder',
      'The current folder no longer exists.',
      'Change to another folder, or pass --cwd.',
    );
  }
}
