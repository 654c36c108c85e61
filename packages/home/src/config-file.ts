// Reads config.toml as TOML. It does not load the settings' schema, which would slow the start of `roam attach`.

import { readFileSync } from 'node:fs';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { parse, TomlError } from 'smol-toml';
import type { Home } from './home.ts';
import { isOutOfDescriptors, outOfDescriptorsError } from './platform/file-descriptors.ts';

export const configError = (
  home: Home,
  cause: string,
  remedy = 'Correct it, or delete the file to use the defaults.',
) => new RoamError('bad-config', `${home.config}: ${cause}.`, remedy);

/** Returns an empty table if there is no file. */
export function readConfigFile(home: Home): Record<string, unknown> {
  try {
    return parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(home.config)));
  } catch (error) {
    // Running out of file descriptors is not a problem with the file.
    if (isOutOfDescriptors(error)) throw outOfDescriptorsError();
    if (errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA')
      throw configError(home, 'it is not UTF-8 text', 'Save it as UTF-8.');
    if (error instanceof TomlError)
      throw configError(home, `line ${error.line}, column ${error.column}: ${error.message.split('\n')[0]}`);
    if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'ENOTDIR')
      throw configError(home, errorMessage(error), 'Make it a file that you can read.');
    return {};
  }
}
