import { isUtf8 } from 'node:buffer';
import { MIB } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import { judgeControl, judgeEscape } from './control-rules.ts';
import { judgeDcs, judgeOsc } from './string-rules.ts';
import { type Action, DROP, type Verdict, write } from './verdict.ts';

export interface FilterSink {
  size(): Size;
  /** Whole characters and whole, known sequences. The bytes are only lent. */
  output(bytes: Uint8Array): void;
  act(action: Action): void;
}

/** The longest escape or control sequence, in bytes. */
const MAX_SEQUENCE = 256;
/** The longest OSC or DCS string; clipboard writes are the long ones. */
const MAX_STRING = MIB;

const BEL = 0x07;
const LINE_FEED = 0x0a;
const CAN = 0x18;
const SUB = 0x1a;
const ESC = 0x1b;
const BACKSLASH = 0x5c;
const CSI = 0x5b;
const SGR = 0x6d;
/** In UTF-8, the C1 controls start with this byte. */
const C1_LEAD = 0xc2;
const STRING_OPENERS = new Set([']', 'P', 'X', '^', '_']);
const NOTHING = Buffer.alloc(0);

const isKnownControl = (byte: number) => byte >= BEL && byte <= 0x0f;
const IS_TEXT = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(isKnownControl(byte) || (byte >= 0x20 && byte !== 0x7f && byte !== C1_LEAD)),
);

interface OpenString {
  opener: string;
  parts: Buffer[];
  length: number;
}

/** Cleans a program's output once, before the emulator, the journal or any client sees it. */
export class OutputFilter {
  /** The start of a character or sequence that the last chunk left unfinished. */
  private held: Buffer = NOTHING;
  private string: OpenString | undefined;
  private readonly sink: FilterSink;

  constructor(sink: FilterSink) {
    this.sink = sink;
  }

  push(chunk: Buffer): void {
    const joined = this.held.length > 0 ? Buffer.concat([this.held, chunk]) : chunk;
    const wholeLength = wholeCharactersLength(joined);
    const whole = joined.subarray(0, wholeLength);
    const data = isUtf8(whole) ? whole : Buffer.from(whole.toString());
    const used = this.scan(data);
    const isSpent = used === data.length && wholeLength === joined.length;
    this.held = isSpent ? NOTHING : Buffer.concat([data.subarray(used), joined.subarray(wholeLength)]);
  }

  /** Returns how much of `data` it dealt with. */
  private scan(data: Buffer): number {
    let runStart = 0;
    let at = 0;
    const endRun = () => {
      if (at > runStart) this.sink.output(data.subarray(runStart, at));
    };

    while (at < data.length) {
      if (!this.string) at = skipTextAndColours(data, at);
      if (at === data.length) break;
      const token = this.string ? this.readString(this.string, data, at) : this.readControl(data, at);
      if (!token) break;
      if (token.verdict !== 'pass') {
        endRun();
        for (const action of token.verdict) this.sink.act(action);
        runStart = token.end;
      }
      at = token.end;
    }
    endRun();
    return at;
  }

  /** Reads one control or sequence, or returns nothing if it is unfinished. */
  private readControl(data: Buffer, start: number): Token | undefined {
    if (data[start] !== ESC) return { end: start + (data[start] === C1_LEAD ? 2 : 1), verdict: DROP };

    let body = '';
    // Terminals carry out a control in the middle of a sequence and go on with the sequence.
    let controls = '';
    const cutShort = (end: number) => ({ end, verdict: controls ? [write(controls)] : DROP });

    for (let at = start + 1; at < data.length; at++) {
      const byte = data[at] as number;
      if (byte === ESC || byte === CAN || byte === SUB || byte >= 0x80 || at - start >= MAX_SEQUENCE)
        return cutShort(at);
      if (byte < 0x20 || byte === 0x7f) {
        if (isKnownControl(byte)) controls += String.fromCharCode(byte);
        continue;
      }
      body += String.fromCharCode(byte);
      const end = at + 1;
      if (STRING_OPENERS.has(body)) {
        this.string = { opener: body, parts: [], length: 0 };
        return cutShort(end);
      }
      const isControl = body[0] === '[';
      if (isControl ? body.length === 1 || byte < 0x40 : byte < 0x30) continue;

      const verdict = isControl ? judgeControl(body.slice(1), this.sink.size()) : judgeEscape(body);
      if (end - start === body.length + 1) return { end, verdict };
      return { end, verdict: [...cutShort(end).verdict, ...(verdict === 'pass' ? [write(`\x1b${body}`)] : verdict)] };
    }
    return undefined;
  }

  private readString(string: OpenString, data: Buffer, start: number): Token | undefined {
    let at = start;
    for (; at < data.length; at++) {
      const byte = data[at];
      if (byte === ESC || byte === CAN || byte === SUB || (byte === BEL && string.opener === ']')) break;
      // A string this long was most likely never meant as one, and must not swallow the output for good.
      if (byte === LINE_FEED && string.length + at - start > MAX_STRING) break;
    }
    if (at > start) {
      string.length += at - start;
      if (string.length <= MAX_STRING) string.parts.push(Buffer.from(data.subarray(start, at)));
      return { end: at, verdict: DROP };
    }

    const byte = data[at];
    if (byte === ESC && at + 1 === data.length) return undefined;
    this.string = undefined;
    const end = at + (byte === BEL ? 1 : byte === ESC && data[at + 1] === BACKSLASH ? 2 : 0);
    if (string.length > MAX_STRING || (byte !== BEL && byte !== ESC)) return { end, verdict: DROP };
    const body = Buffer.concat(string.parts).toString();
    if (string.opener === ']') return { end, verdict: judgeOsc(body, byte === BEL ? '\x07' : '\x1b\\') };
    return { end, verdict: string.opener === 'P' ? judgeDcs(body) : DROP };
  }
}

interface Token {
  end: number;
  verdict: Verdict;
}

/** The hot loop: most output is text and SGR sequences, and all of that passes. */
function skipTextAndColours(data: Buffer, start: number): number {
  const { length } = data;
  let at = start;
  while (at < length) {
    const byte = data[at] as number;
    if (IS_TEXT[byte]) {
      at++;
    } else if (byte === C1_LEAD && (data[at + 1] as number) >= 0xa0) {
      at += 2;
    } else if (byte === ESC && at + 2 < length && data[at + 1] === CSI) {
      let final = at + 2;
      while (final < length - 1 && (data[final] as number) >= 0x30 && (data[final] as number) <= 0x3b) final++;
      if (data[final] !== SGR || final - at >= MAX_SEQUENCE) break;
      at = final + 1;
    } else {
      break;
    }
  }
  return at;
}

/** The length of `data` without a UTF-8 character that is cut off at its end. */
function wholeCharactersLength(data: Buffer): number {
  for (let back = 1; back <= Math.min(3, data.length); back++) {
    const byte = data[data.length - back] as number;
    if (byte < 0x80) break;
    if (byte >= 0xc0) return back < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? data.length - back : data.length;
  }
  return data.length;
}
