// A push that would publish commits that the session did not make needs confirmation: a prompt on a terminal, and
// otherwise the `--confirm` flag.

import { RoamError } from '@roam/protocol/errors';
import { commitsToConfirm } from '@roam/protocol/work-text';
import { Option } from 'commander';
import { type JsonFlag, warn } from '../../output/print.ts';
import { askLine, isYes } from './ask.ts';

export interface ConfirmFlags extends JsonFlag {
  confirm?: string[];
}

export const confirmOption = () =>
  new Option(
    '--confirm <commits>',
    'also publish these commits, which the session did not make; a refused push lists them',
  ).argParser((text) => text.split(','));

export async function withConfirmation<Result>(
  flags: ConfirmFlags,
  publish: (confirm: string[] | undefined) => Promise<Result>,
): Promise<Result> {
  try {
    return await publish(flags.confirm);
  } catch (error) {
    const others = commitsToConfirm(error);
    if (!others || flags.json || !process.stdin.isTTY || !process.stderr.isTTY) throw error;
    warn(others.message, ...others.lines.map((line) => `  ${line}`));
    if (isYes(await askLine('Publish them too? [y/N]')))
      return withConfirmation({ ...flags, confirm: others.ids }, publish);
    throw new RoamError(
      'needs-confirmation',
      'Nothing was pushed.',
      'Take those commits off the branch, or confirm them.',
    );
  }
}
