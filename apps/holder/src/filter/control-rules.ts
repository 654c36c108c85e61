// The allow list for escape sequences and CSI sequences. Any sequence that is not named here is dropped.

import type { Size } from '@roam/protocol/terminal';
import { answer, DROP, type FilterDecision, write } from './decision.ts';
import { csiQuery, deviceAttributes } from './queries.ts';

const ESCAPES = /^(?:[78DEHM=>no]|#8|[()*+][0AB])$/;

/** `body` is what follows ESC. */
export function filterEscape(body: string): FilterDecision {
  if (ESCAPES.test(body)) return 'pass';
  // Other terminals also show the cursor and leave newline mode on a full reset. xterm.js has to be told to.
  if (body === 'c') return [write('\x1bc\x1b[?25h\x1b[20l'), { type: 'scheme-updates', on: false }];
  if (body === 'Z') return [answer(deviceAttributes)];
  // An unknown character set is replaced by ASCII.
  return /^[()*+].$/.test(body) ? [write(`\x1b${body[0]}B`)] : DROP;
}

/** Sequences that pass with any parameters, each named by its prefix, intermediate bytes and final byte. */
const PLAIN_CONTROLS = new Set([...'@ABCDEFGHJKPX`adefgmr', '?J', '?K', '!p', '"q', ' @', ' A', "'}", "'~"]);
const KEYBOARD_CONTROLS = new Set(['=u', '>u', '<u']);
const ANSI_MODES = new Set([4, 20]);
const PRIVATE_MODES = new Set([
  1, 6, 7, 9, 25, 45, 47, 66, 1000, 1002, 1003, 1004, 1006, 1007, 1047, 1048, 1049, 2004, 2026,
]);
const SYNCHRONIZED_OUTPUT_MODE = 2026;
const SCHEME_UPDATES_MODE = 2031;

/** Returns the largest useful repeat count for a sequence. Terminals loop over the count, so a huge one would hang them. */
function countLimit(name: string, { cols, rows }: Size): number | undefined {
  if (name === 'T' || name === 'L' || name === 'M') return rows;
  if (name === 'I' || name === 'Z') return cols;
  return name === 'b' ? cols * rows : undefined;
}

/** `body` is what follows `ESC [`. */
export function filterCsi(body: string, size: Size): FilterDecision {
  const parts = /^([<=>?]?)([\d;:]*)([ -/]*[@-~])$/.exec(body);
  if (!parts) return DROP;
  const [, prefix = '', parameters = '', final = ''] = parts;
  const name = prefix + final;
  if (PLAIN_CONTROLS.has(name) || KEYBOARD_CONTROLS.has(name) || body === 's' || body === 'u') return 'pass';

  const numbers = parameters.split(';').map((digits) => Number.parseInt(digits, 10) || 0);
  const [first = 0] = numbers;
  if (name === ' q') return first <= 6 ? 'pass' : DROP;
  if (name === 'S') return [{ type: 'scroll-up', count: Math.min(first || 1, size.rows) }];
  const limit = countLimit(name, size);
  if (limit) return first <= limit && numbers.length === 1 ? 'pass' : [write(`\x1b[${Math.min(first, limit)}${final}`)];

  if (final === 'h' || final === 'l') return filterModes(prefix, numbers, final);
  if (name === '>m' && (first === 4 || parameters === '')) return [write(`\x1b[>4;${Math.min(numbers[1] ?? 0, 3)}m`)];
  // The holder keeps the title stack itself, so that a program cannot unbalance the stack of the user's own terminal.
  if (name === 't' && (first === 22 || first === 23)) {
    return numbers[1] === 1 ? DROP : [{ type: first === 22 ? 'push-title' : 'pop-title' }];
  }
  const query = csiQuery(body);
  return query ? [answer(query)] : DROP;
}

/** Removes the modes that not every client supports from a sequence that sets (`h`) or resets (`l`) modes. */
function filterModes(prefix: string, modes: number[], final: 'h' | 'l'): FilterDecision {
  if (prefix !== '' && prefix !== '?') return DROP;
  const known = modes.filter((mode) => (prefix ? PRIVATE_MODES : ANSI_MODES).has(mode));
  const isFrame = known.includes(SYNCHRONIZED_OUTPUT_MODE);
  if (known.length === modes.length && !isFrame) return 'pass';
  const actions = known.length > 0 ? [write(`\x1b[${prefix}${known.join(';')}${final}`)] : [];
  if (prefix && modes.includes(SCHEME_UPDATES_MODE)) actions.push({ type: 'scheme-updates', on: final === 'h' });
  if (isFrame) actions.push({ type: 'frame', isOpen: final === 'h' });
  return actions;
}
