// Which escape and control sequences pass. One that is not named here is dropped.

import type { Size } from '@roam/protocol/terminal';
import { csiQuery, deviceAttributes } from './queries.ts';
import { answer, DROP, type Verdict, write } from './verdict.ts';

const ESCAPES = /^(?:[78DEHM=>no]|#8|[()*+][0AB])$/;

/** Judges what follows ESC. */
export function judgeEscape(body: string): Verdict {
  if (ESCAPES.test(body)) return 'pass';
  // xterm's reset leaves these two as they were, and other terminals' does not.
  if (body === 'c') return [write('\x1bc\x1b[?25h\x1b[20l'), { type: 'scheme-updates', on: false }];
  if (body === 'Z') return [answer(deviceAttributes)];
  return /^[()*+].$/.test(body) ? [write(`\x1b${body[0]}B`)] : DROP;
}

/** By prefix, intermediate and final byte. */
const PLAIN_CONTROLS = new Set([...'@ABCDEFGHJKPX`adefgmr', '?J', '?K', '!p', '"q', ' @', ' A', "'}", "'~"]);
const KEYBOARD_CONTROLS = new Set(['=u', '>u', '<u']);
const ANSI_MODES = new Set([4, 20]);
const PRIVATE_MODES = new Set([
  1, 6, 7, 9, 25, 45, 47, 66, 1000, 1002, 1003, 1004, 1006, 1007, 1047, 1048, 1049, 2004, 2026,
]);
const FRAME_MODE = 2026;
const SCHEME_UPDATES_MODE = 2031;

/** Terminals loop over these counts, and a count past the screen does no more than one that reaches its edge. */
function countLimit(name: string, { cols, rows }: Size): number | undefined {
  if (name === 'S' || name === 'T' || name === 'L' || name === 'M') return rows;
  if (name === 'I' || name === 'Z') return cols;
  return name === 'b' ? cols * rows : undefined;
}

/** Judges what follows `ESC [`. */
export function judgeControl(body: string, size: Size): Verdict {
  const parts = /^([<=>?]?)([\d;:]*)([ -/]*[@-~])$/.exec(body);
  if (!parts) return DROP;
  const [, prefix = '', parameters = '', final = ''] = parts;
  const name = prefix + final;
  if (PLAIN_CONTROLS.has(name) || KEYBOARD_CONTROLS.has(name) || body === 's' || body === 'u') return 'pass';

  const numbers = parameters.split(';').map((digits) => Number.parseInt(digits, 10) || 0);
  const [first = 0] = numbers;
  if (name === ' q') return first <= 6 ? 'pass' : DROP;
  const limit = countLimit(name, size);
  if (limit) return first <= limit && numbers.length === 1 ? 'pass' : [write(`\x1b[${Math.min(first, limit)}${final}`)];

  if (final === 'h' || final === 'l') return judgeModes(prefix, numbers, final);
  if (name === '>m' && (first === 4 || parameters === '')) return [write(`\x1b[>4;${Math.min(numbers[1] ?? 0, 3)}m`)];
  // The holder keeps the title stack, so that a program cannot unbalance the one in a user's own terminal.
  if (name === 't' && (first === 22 || first === 23)) {
    return numbers[1] === 1 ? DROP : [{ type: first === 22 ? 'push-title' : 'pop-title' }];
  }
  const query = csiQuery(body);
  return query ? [answer(query)] : DROP;
}

function judgeModes(prefix: string, modes: number[], final: 'h' | 'l'): Verdict {
  if (prefix !== '' && prefix !== '?') return DROP;
  const known = modes.filter((mode) => (prefix ? PRIVATE_MODES : ANSI_MODES).has(mode));
  const isFrame = known.includes(FRAME_MODE);
  if (known.length === modes.length && !isFrame) return 'pass';
  const actions = known.length > 0 ? [write(`\x1b[${prefix}${known.join(';')}${final}`)] : [];
  if (prefix && modes.includes(SCHEME_UPDATES_MODE)) actions.push({ type: 'scheme-updates', on: final === 'h' });
  if (isFrame) actions.push({ type: 'frame', isOpen: final === 'h' });
  return actions;
}
