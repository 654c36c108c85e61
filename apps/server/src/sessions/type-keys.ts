import { RoamError } from '@roam/protocol/errors';
import { dependsOnCursorMode, encodeKey } from '@roam/protocol/key-names';
import { MAX_INPUT_BYTES, MIB } from '@roam/protocol/limits';
import { noteForInput } from '@roam/protocol/session-events';
import { newId } from '../platform/ids.ts';
import { sessionEndedError } from './errors.ts';
import type { ManagedSession } from './managed-session.ts';

/**
 * A holder remembers the last input number of only a limited number of writers. All keys sent through the API share
 * this one writer id, so that a script cannot push attached clients out of that memory.
 */
const writer = `keys:${newId()}`;
let lastSeq = 0;

/** Types key names or text, followed by raw bytes, as one piece of input. */
export async function typeKeys(session: ManagedSession, keys: string[], raw: Uint8Array): Promise<void> {
  const applicationCursor = keys.some(dependsOnCursorMode) && (await session.screen('plain')).applicationCursor;
  const bytes = Buffer.concat([Buffer.from(keys.map((key) => encodeKey(key, applicationCursor)).join('')), raw]);
  if (bytes.length > MAX_INPUT_BYTES) {
    throw new RoamError(
      'too-large',
      `That input is too large. The limit is ${MAX_INPUT_BYTES / MIB} MiB.`,
      'Send it in smaller parts.',
    );
  }

  const holder = await session.waitForHolder();
  const header = { writer, seq: ++lastSeq, run: session.record.run, note: noteForInput('key', bytes) };
  const reply = await holder?.request('input', { kind: 'key', ...header }, bytes);
  if (reply?.result === 'typed') return;
  if (reply?.result === 'full') {
    throw new RoamError(
      'input-refused',
      'The program is not reading its input, and too much is already waiting.',
      'Try again once it has caught up.',
    );
  }
  throw sessionEndedError(session.name);
}
