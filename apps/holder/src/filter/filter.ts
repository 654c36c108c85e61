import { isUtf8 } from 'node:buffer';
import { MIB } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import { filterCsi, filterEscape } from './control-rules.ts';
import { type Action, DROP, type FilterDecision, write } from './decision.ts';
import { filterDcs, filterOsc } from './string-rules.ts';

export interface FilterSink {
  size(): Size;
  /** Receives whole characters and whole, allowed sequences. The buffer is reused, so copy the bytes to keep them. */
  output(bytes: Uint8Array): void;
  act(action: Action): void;
}

/** The longest escape or control sequence, in bytes. */
const MAX_SEQUENCE = 256;
/** The longest OSC or DCS string, in bytes. Clipboard writes need this much. */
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

/** An OSC, DCS or similar string whose terminator has not arrived yet. */
interface OpenString {
  opener: string;
  parts: Buffer[];
  length: number;
}

/**
 * Cleans a program's output before the emulator, the journal or any client sees it. Only valid UTF-8 and sequences that
 * every client supports get through. Queries are taken out, so that the holder answers each one exactly once.
 */
export class OutputFilter {
  /** The start of a character or sequence that the last chunk left unfinished. */
  private unfinished: Buffer = NOTHING;
  private openString: OpenString | undefined;
  private readonly sink: FilterSink;

  constructor(sink: FilterSink) {
    this.sink = sink;
  }

  push(chunk: Buffer): void {
    const joined = this.unfinished.length > 0 ? Buffer.concat([this.unfinished, chunk]) : chunk;
    const wholeLength = wholeCharactersLength(joined);
    const whole = joined.subarray(0, wholeLength);
    const data = isUtf8(whole) ? whole : Buffer.from(whole.toString());
    const used = this.scan(data);
    const isAllConsumed = used === data.length && wholeLength === joined.length;
    this.unfinished = isAllConsumed ? NOTHING : Buffer.concat([data.subarray(used), joined.subarray(wholeLength)]);
  }

  /** Returns how many bytes it consumed. The rest is the start of an unfinished sequence. */
  private scan(data: Buffer): number {
    let runStart = 0;
    let at = 0;
    const flushPassed = () => {
      if (at > runStart) this.sink.output(data.subarray(runStart, at));
    };

    while (at < data.length) {
      if (!this.openString) at = skipTextAndColours(data, at);
      if (at === data.length) break;
      const token = this.openString ? this.readString(this.openString, data, at) : this.readControl(data, at);
      if (!token) break;
      if (token.decision !== 'pass') {
        flushPassed();
        for (const action of token.decision) this.sink.act(action);
        runStart = token.end;
      }
      at = token.end;
    }
    flushPassed();
    return at;
  }

  /** Reads one control character or sequence. Returns undefined if the sequence is unfinished. */
  private readControl(data: Buffer, start: number): Token | undefined {
    if (data[start] !== ESC) return { end: start + (data[start] === C1_LEAD ? 2 : 1), decision: DROP };

    let body = '';
    // Terminals execute a control character in the middle of a sequence, and then go on with the sequence.
    let controls = '';
    const dropUpTo = (end: number) => ({ end, decision: controls ? [write(controls)] : DROP });

    for (let at = start + 1; at < data.length; at++) {
      const byte = data[at] as number;
      if (byte === ESC || byte === CAN || byte === SUB || byte >= 0x80 || at - start >= MAX_SEQUENCE)
        return dropUpTo(at);
      if (byte < 0x20 || byte === 0x7f) {
        if (isKnownControl(byte)) controls += String.fromCharCode(byte);
        continue;
      }
      body += String.fromCharCode(byte);
      const end = at + 1;
      if (STRING_OPENERS.has(body)) {
        this.openString = { opener: body, parts: [], length: 0 };
        return dropUpTo(end);
      }
      const isCsi = body[0] === '[';
      // Read on until the final byte.
      if (isCsi ? body.length === 1 || byte < 0x40 : byte < 0x30) continue;

      const decision = isCsi ? filterCsi(body.slice(1), this.sink.size()) : filterEscape(body);
      // If the sequence had control characters inside it, it is written again with those moved to the front.
      if (end - start === body.length + 1) return { end, decision };
      return {
        end,
        decision: [...dropUpTo(end).decision, ...(decision === 'pass' ? [write(`\x1b${body}`)] : decision)],
      };
    }
    return undefined;
  }

  /** Reads either more of an open string's body, or its terminator. Returns undefined if the terminator is unfinished. */
  private readString(openString: OpenString, data: Buffer, start: number): Token | undefined {
    let at = start;
    for (; at < data.length; at++) {
      const byte = data[at];
      if (byte === ESC || byte === CAN || byte === SUB || (byte === BEL && openString.opener === ']')) break;
      // A string this long was most likely opened by accident. It ends at a line end, or it would swallow all output.
      if (byte === LINE_FEED && openString.length + at - start > MAX_STRING) break;
    }
    if (at > start) {
      openString.length += at - start;
      if (openString.length <= MAX_STRING) openString.parts.push(Buffer.from(data.subarray(start, at)));
      return { end: at, decision: DROP };
    }

    const byte = data[at];
    if (byte === ESC && at + 1 === data.length) return undefined;
    this.openString = undefined;
    let end = at;
    if (byte === BEL) end += 1;
    if (byte === ESC && data[at + 1] === BACKSLASH) end += 2;
    if (openString.length > MAX_STRING || (byte !== BEL && byte !== ESC)) return { end, decision: DROP };
    const body = Buffer.concat(openString.parts).toString();
    if (openString.opener === ']') return { end, decision: filterOsc(body, byte === BEL ? '\x07' : '\x1b\\') };
    return { end, decision: openString.opener === 'P' ? filterDcs(body) : DROP };
  }
}

interface Token {
  end: number;
  decision: FilterDecision;
}

/** The hot loop. Most output is text and SGR (colour) sequences, which always pass. Returns where they end. */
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

/** Returns the length of `data`, less any incomplete UTF-8 character at its end. */
function wholeCharactersLength(data: Buffer): number {
  for (let back = 1; back <= Math.min(3, data.length); back++) {
    const byte = data[data.length - back] as number;
    if (byte < 0x80) break;
    if (byte >= 0xc0) return back < utf8Length(byte) ? data.length - back : data.length;
  }
  return data.length;
}

function utf8Length(leadByte: number): number {
  if (leadByte >= 0xf0) return 4;
  return leadByte >= 0xe0 ? 3 : 2;
}
