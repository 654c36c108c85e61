import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { JournalWriter } from '@roam/journal/writer';
import { RoamError } from '@roam/protocol/errors';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { HistoryThread } from './thread.ts';

const SIZE = { cols: 80, rows: 24 };
const SCREEN_JOB = { snapshot: Buffer.from('hello'), size: SIZE, format: 'plain' } as const;

const root = mkdtempSync(join(tmpdir(), 'roam-history-'));
const workerProgram = join(root, 'worker.cjs');

beforeAll(async () => {
  const entryPoints = [fileURLToPath(new URL('./worker.ts', import.meta.url))];
  const define = { 'import.meta.url': JSON.stringify(import.meta.url) };
  await build({ entryPoints, outfile: workerProgram, bundle: true, platform: 'node', define });
}, 60_000);
afterAll(() => rmSync(root, { recursive: true }));

function startThread(program = workerProgram) {
  const thread = new HistoryThread(program);
  onTestFinished(() => thread.stop());
  return thread;
}

/** Follows a new live journal, and reads up to its first line. */
async function followJournal(thread: HistoryThread) {
  const folder = mkdtempSync(join(root, 'journal-'));
  const describeTerminal = () => ({ ...SIZE, run: 1, firstRow: 0, snapshot: Buffer.alloc(0) });
  const writer = new JournalWriter({
    folder,
    offset: 0,
    limitBytes: 2 ** 20,
    describeTerminal,
    flushPendingOutput() {},
  });
  const abort = new AbortController();
  const stream = thread.read('lines', folder, { follow: true }, { signal: abort.signal, ended: new Promise(() => {}) });
  const nextText = async () => {
    let piece = await stream.next();
    while (!piece.done && piece.value.text === '') piece = await stream.next();
    return piece.value?.text;
  };
  writer.output(Buffer.from('first\r\n'));
  expect(await nextText()).toBe('first\n');
  return { writer, abort, nextText };
}

test('a job returns its result', async () => {
  expect((await startThread().run('screen', SCREEN_JOB)).lines[0]).toBe('hello');
});

test('a job that fails rejects with a RoamError', async () => {
  const folder = join(root, 'unreadable');
  mkdirSync(join(folder, '0000000000000000.seg'), { recursive: true });
  const error = await startThread()
    .run('journalEnd', { folder })
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(RoamError);
  expect(error).toMatchObject({ code: 'internal', message: expect.stringContaining('could not be read') });
});

test('a stream that has caught up yields later output', async () => {
  const { writer, nextText } = await followJournal(startThread());
  const next = nextText();
  writer.output(Buffer.from('second\r\n'));
  expect(await next).toBe('second\n');
});

test('aborting ends a stream that follows a journal', async () => {
  const { abort, nextText } = await followJournal(startThread());
  const next = nextText();
  abort.abort();
  expect(await next).toBeUndefined();
});

test('a crash fails the call in progress, and the next call starts a new worker', async () => {
  const program = join(root, 'crashing.cjs');
  writeFileSync(program, 'throw new Error("crashed")');
  const thread = startThread(program);
  await expect(thread.run('screen', SCREEN_JOB)).rejects.toThrow('crashed');
  writeFileSync(program, 'require("./worker.cjs")');
  expect((await thread.run('screen', SCREEN_JOB)).lines[0]).toBe('hello');
});

test('stop() fails a stream that is waiting for output', async () => {
  const thread = startThread();
  const { nextText } = await followJournal(thread);
  const failure = expect(nextText()).rejects.toThrow();
  // The worker answers in order, so once these calls have returned, the stream has caught up and is waiting.
  for (let count = 0; count < 5; count++) await thread.run('screen', SCREEN_JOB);
  await thread.stop();
  await failure;
});

test('a call after stop() fails', async () => {
  const thread = startThread();
  await thread.stop();
  await expect(thread.run('screen', SCREEN_JOB)).rejects.toThrow('stopped');
});
