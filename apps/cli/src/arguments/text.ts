import { RoamError } from '@roam/protocol/errors';
import { MAX_MESSAGE_LENGTH } from '@roam/protocol/limits';
import type { Command } from 'commander';

/** A prompt or a message: the words as one text, or standard input. */
export async function textFrom(words: string[], command: Command): Promise<string | undefined> {
  if (!command.opts().stdin) return words.length > 0 ? words.join(' ') : undefined;
  if (words.length > 0) command.error('error: give either text or --stdin');
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let text = '';
  try {
    for await (const chunk of process.stdin) {
      text += decoder.decode(chunk, { stream: true });
      // The server refuses it for its length, with no need of the rest.
      if (text.length > MAX_MESSAGE_LENGTH) return text;
    }
    return text + decoder.decode();
  } catch {
    throw new RoamError('bad-request', 'Standard input is not UTF-8 text.', 'Convert it, or name the file instead.');
  }
}
