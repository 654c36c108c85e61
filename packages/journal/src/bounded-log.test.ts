import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BoundedLog, readLog } from './bounded-log.ts';

function newLog(limit) {
  const folder = mkdtempSync(join(tmpdir(), 'roam-log-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'stdout.log');
  return { path, log: new BoundedLog(path, limit) };
}

test('a reader that keeps up gets every character whole, even when the log drops its older half', () => {
  const { path, log } = newLog(400);
  const text = 'aé한😀'.repeat(300);
  const bytes = Buffer.from(text);
  let read = '';
  for (let at = 0, from = 0; at < bytes.length; at += 7) {
    log.write(bytes.subarray(at, at + 7));
    const part = readLog(path, { from, limit: 16 }, false);
    read += part.text;
    from = part.next;
  }
  expect(read).toBe(text);
  for (const part of [{ from: 0, limit: 1000 }, { limit: 17 }, { limit: 18 }, { limit: 19 }]) {
    const { text: end, from } = readLog(path, part, true);
    expect(end).toBe(bytes.subarray(from).toString());
    expect(end).not.toContain('\ufffd');
  }
});

test('output that cannot be written is counted, and the log continues after a note', () => {
  const { path, log } = newLog(200);
  log.write(Buffer.from('a'.repeat(195)));
  mkdirSync(`${path}.new`);
  log.write(Buffer.from('lost bytes'));
  rmSync(`${path}.new`, { recursive: true });
  log.write(Buffer.from('back'));
  expect(readFileSync(path, 'utf8')).toMatch(/a\n\[roam: 10 bytes could not be written here\]\nback$/);
});
