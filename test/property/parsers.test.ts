// Gives roam's own parsers random and damaged input. Set SEED and RUNS to try more.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { parseStatus } from '../../packages/agents/src/adapter-api/status-report.ts';
import { allProfiles } from '../../packages/agents/src/profiles.ts';
import { EventReader } from '../../packages/agents/src/state/event-reader.ts';
import { parseInput, parseRequest } from '../../packages/dashboard/src/dispatch-input.ts';
import { createPrefixedReader, encodePrefixed } from '../../packages/home/src/length-prefix.ts';
import { compressedPath } from '../../packages/journal/src/files.ts';
import { readSegment } from '../../packages/journal/src/reader.ts';
import { decodeRecords, encodeRecord } from '../../packages/journal/src/records.ts';
import { decodeFrame, encodeFrame } from '../../packages/protocol/src/frames.ts';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 2000) });

const text = fc.string({ unit: 'binary', size: 'medium' });
const bytes = fc.uint8Array({ size: 'medium' });
const soup = (...words: string[]) =>
  fc
    .array(fc.oneof({ arbitrary: fc.constantFrom(...words), weight: 5 }, fc.string({ unit: 'binary', maxLength: 3 })), {
      maxLength: 20,
    })
    .map((parts) => parts.join(''));

/** Each edit overwrites, inserts or removes some bytes at a random place. */
const edits = fc.array(fc.record({ at: fc.nat(), removed: fc.nat(8), added: fc.uint8Array({ maxLength: 8 }) }), {
  minLength: 1,
  maxLength: 4,
});

const edited = (data: Uint8Array, all) =>
  all.reduce((before, { at, removed, added }) => {
    const start = at % (before.length + 1);
    return Buffer.concat([before.subarray(0, start), added, before.subarray(start + removed)]);
  }, Buffer.from(data));

function readsOrRefuses(read: () => void) {
  try {
    read();
  } catch (error) {
    expect(error).toMatchObject({ code: 'bad-frame', remedy: expect.any(String) });
  }
}

const frame = fc.record({ header: fc.record({ type: text, value: text }, { noNullPrototype: true }), payload: bytes });
const plain = ({ header, payload }) => ({ header, payload: [...payload] });

test('a frame comes back as it went, and a damaged one is read or refused', () => {
  fc.assert(
    fc.property(frame, edits, fc.json(), (sent, damage, json) => {
      const encoded = encodeFrame(sent.header, sent.payload);
      expect(plain(decodeFrame(encoded))).toEqual(plain(sent));
      for (const input of [edited(encoded, damage), Buffer.from(json)])
        readsOrRefuses(() => expect(decodeFrame(input).header.type).toBeTypeOf('string'));
    }),
  );
});

test("a holder's stream gives the same frames however it is cut, and a damaged one is read or refused", () => {
  fc.assert(
    fc.property(fc.array(frame), fc.array(fc.nat()), edits, (sent, cuts, damage) => {
      const stream = Buffer.concat(sent.map(({ header, payload }) => encodePrefixed(header, payload)));
      const got = [];
      const read = createPrefixedReader(2 ** 20, (one) => got.push(plain(one)));
      const ends = [...cuts.map((cut) => cut % (stream.length + 1)).sort((a, b) => a - b), stream.length];
      for (const [index, end] of ends.entries()) read(stream.subarray(ends[index - 1] ?? 0, end));
      expect(got).toEqual(sent.map(plain));
      readsOrRefuses(() => read(edited(stream, damage)));
    }),
  );
});

const records = fc
  .array(
    fc.oneof(
      text.map((output) => ({ type: 'output', bytes: Buffer.from(output) })),
      fc.record({ type: fc.constant('resize'), cols: fc.nat(), rows: fc.nat() }),
      text.map((title) => ({ type: 'event', event: { title } })),
    ),
    { maxLength: 30, size: 'max' },
  )
  .map((all) => all.map((record, offset) => encodeRecord({ ...record, offset, time: 1 })));

/** Checks that each record is one that was written, and is in order. Returns how many there are. */
function expectGenuine(found, written: Buffer[]) {
  const offsets = found.map(({ offset }) => offset);
  expect(offsets).toEqual([...new Set(offsets)].sort((a, b) => a - b));
  expect(found.filter((record) => !encodeRecord(record).equals(written[record.offset]))).toEqual([]);
  return found.length;
}

test('a damaged journal invents nothing, and loses two records at most for each hurt', () => {
  fc.assert(
    fc.property(records, edits, (written, damage) => {
      const { records: found } = decodeRecords(edited(Buffer.concat(written), damage));
      expect(expectGenuine(found, written)).toBeGreaterThanOrEqual(written.length - 2 * damage.length);
    }),
  );
});

const folder = mkdtempSync(join(tmpdir(), 'roam-fuzz-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('a damaged compressed segment gives only what was written', () => {
  fc.assert(
    fc.property(records, edits, (written, damage) => {
      writeFileSync(compressedPath(folder, 0), edited(gzipSync(Buffer.concat(written)), damage));
      for (const record of readSegment(folder, 0).records)
        expect(encodeRecord(record).equals(written[record.offset])).toBe(true);
    }),
  );
});

const report = soup(
  'state=',
  'working',
  'blocked',
  'done',
  'error',
  'idle',
  'clear',
  ':',
  '=',
  ':app=',
  'claude',
  'codex',
  ':kind=',
  'permission',
  ':id=',
  ':msg=',
  'SGk=',
  '__proto__',
  'constructor',
);

test("a status report's message comes back whole, whatever other fields it has", () => {
  fc.assert(
    fc.property(report, text, (others, message) => {
      const parsed = parseStatus(`${others}:state=done:msg=${Buffer.from(message).toString('base64')}`);
      expect(parsed).toMatchObject({ state: 'done', message: message || undefined });
    }),
  );
});

const HOOK_FIELDS = [
  'session_id',
  'transcript_path',
  'prompt',
  'tool_name',
  'tool_input',
  'last_assistant_message',
  'permission_mode',
  'source',
  'error',
];
const hook = fc
  .tuple(
    fc.constantFrom(
      'SessionStart',
      'UserPromptSubmit',
      'PreToolUse',
      'PostToolUse',
      'PermissionRequest',
      'Stop',
      'StopFailure',
      'AfterAgent',
      'constructor',
    ),
    fc.dictionary(fc.constantFrom(...HOOK_FIELDS), fc.oneof(text, fc.jsonValue())),
  )
  .map(([name, fields]) => JSON.stringify({ hook_event_name: name, ...fields }));

test('no run of reports, titles and hooks upsets the reading of a state', () => {
  const profiles = allProfiles({});
  const event = fc.oneof(
    report.map((body) => ({ type: 'status', report: body })),
    text.map((title) => ({ type: 'title', title })),
    fc.oneof(hook, fc.json(), text).map((payload) => ({ type: 'hook', payload })),
  );
  fc.assert(
    fc.property(fc.array(event), fc.constantFrom(undefined, ...profiles), (events, profile) => {
      const reader = new EventReader(profile, () => profiles);
      for (const [index, one] of [{ type: 'start', run: 1, pid: 2 }, ...events].entries())
        reader.take({ ...one, number: index + 1, time: index, offset: index });
      for (const words of [reader.evidence.turn?.prompt, reader.evidence.turn?.reply])
        expect(words ?? '').toBeTypeOf('string');
    }),
  );
});

const catalog = {
  machines: [],
  agent: 'claude',
  profiles: [{ name: 'claude' }, { name: 'codex' }],
  repos: [{ name: 'shop' }],
  offers: [{ kind: 'subagent', agent: 'claude', name: 'critic', prefix: '@' }],
};

test('the dispatch syntax takes only known names, and keeps every other word of a prompt as it was typed', () => {
  const typed = soup(
    ' ',
    ' ',
    '\n',
    '\t',
    '@',
    '@shop',
    '@codex',
    'codex',
    '@critic',
    '/',
    '#',
    '12',
    's:',
    'fix',
    '@__proto__',
    'https://a/pull/1',
  );
  fc.assert(
    fc.property(typed, (line) => {
      expect(['empty', 'filter', 'pull-request', 'dispatch']).toContain(parseInput(line, catalog).type);
      const { prompt = '', agent, subagent, repo } = parseRequest(line, catalog);
      expect([[undefined, 'claude', 'codex'].includes(agent), subagent ?? 'critic', repo ?? 'shop']).toEqual([
        true,
        'critic',
        'shop',
      ]);
      const leftOut = (words: string) => words.split(/\s+/).filter(Boolean);
      const rest = leftOut(line)
        .join(' ')
        .replace(leftOut(prompt).join(' '), () => ' ');
      expect(line.includes(prompt) || line.includes('\n')).toBe(true);
      expect(leftOut(line).length - leftOut(prompt).length).toBeLessThanOrEqual(
        [agent, subagent, repo].filter(Boolean).length,
      );
      expect(rest.length).toBeLessThanOrEqual(' @critic  @shop  @codex '.length);
    }),
  );
});
