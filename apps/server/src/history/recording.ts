import { toBytes, toText } from '@roam/protocol/frames';
import type { Recording } from '@roam/protocol/history';
import { withoutEffects } from '@roam/terminal/effects';
import { withoutFolders } from '@roam/terminal/folder';
import type { Journal } from './journal.ts';
import { listParts, partBefore } from './parts.ts';
import { Replay } from './replay.ts';

/** Returns one part for the replay player: a snapshot at the start and after each resize, with the output in between. */
export function readRecording(journal: Journal, offset: number): Recording {
  const part = partBefore(listParts(journal), offset + 1);
  const frames: Recording['frames'] = [];
  if (!part) return { frames };
  new Replay(journal, part.offset, {
    until: part.next?.offset,
    onRecord(record, emulator) {
      const time = Math.max(record.time, frames.at(-1)?.time ?? 0);
      if (record.type === 'output') frames.push({ time, text: toText(withoutFolders(withoutEffects(record.bytes))) });
      else frames.push({ time, text: toText(withoutFolders(toBytes(emulator.snapshot(0)))), size: emulator.size });
    },
  }).finish();
  return { frames, next: part.next?.offset };
}
