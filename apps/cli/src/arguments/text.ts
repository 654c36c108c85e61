import { RoamError } from '@roam/protocol/errors';
import { MAX_MESSAGE_LENGTH } from '@roam/protocol/limits';
import type { Command } from 'commander';

/** Returns the text of a prompt or message: the arguments joined by spaces, or standard input with `--stdin`. */
export async function readTextArgument(words: string[], command: Command): Promise<string | undefined> {
  if (!command.opts().stdin) return words.length > 0 ? words.join(' ') : undefined;
  if (words.length > 0) command.error('error: give either text or --stdin');
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let text = '';
  try {
    for await (const chunk of process.stdin) {
      text += decoder.decode(chunk, { stream: true });
      // Stop reading: the server will refuse the text as too long anyway.
      if (text.length > MAX_MESSAGE_LENGTH) return text;
    }
    return text + decoder.decode();
  } catch {
    throw new RoamError(
      'bad-request',
      'Standard input is not UTF-8 text.',
      "Convert it to UTF-8, or mention the file's path in the text instead.",
    );
  }
}
