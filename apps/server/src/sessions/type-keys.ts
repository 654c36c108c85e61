import { RoamError } from '@roam/protocol/errors';
import { dependsOnCursorMode, encodeKey } from '@roam/protocol/key-names';
import { MAX_INPUT_BYTES, MIB } from '@roam/protocol/limits';
import { noteOn } from '@roam/protocol/session-events';
import { newId } from '../platform/references.ts';
import type { Supervised } from './managed-session.ts';

/** One writer for all that this server types, so that scripts do not crowd clients out of a holder's memory. */
const writer = `keys:${newId()}`;
let lastSeq = 0;

export function sessionEnded({ name }: Supervised): RoamError {
  return new RoamError('session-ended', `The session "${name}" has ended.`, '`roam respawn` starts it again.');
}

/** Types key names or text, and then raw bytes, as one piece of input. */
export async function typeKeys(session: Supervised, keys: string[], raw: Uint8Array): Promise<void> {
  const applicationCursor = keys.some(dependsOnCursorMode) && (await session.screen('plain')).applicationCursor;
  const bytes = Buffer.concat([Buffer.from(keys.map((key) => encodeKey(key, applicationCursor)).join('')), raw]);
  if (bytes.length > MAX_INPUT_BYTES) {
    throw new RoamError(
      'too-large',
      `One piece of input may have ${MAX_INPUT_BYTES / MIB} MiB at most.`,
      'Send it in smaller parts.',
    );
  }

  const holder = await session.reach();
  const header = { writer, seq: ++lastSeq, run: session.record.run, note: noteOn('key', bytes) };
  const reply = await holder?.request('input', { kind: 'key', ...header }, bytes);
  if (reply?.result === 'typed') return;
  if (reply?.result === 'full') {
    throw new RoamError(
      'input-refused',
      'The program is not reading its input, and too much is already waiting.',
      'Try again once it has caught up.',
    );
  }
  throw sessionEnded(session);
}
