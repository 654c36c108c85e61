// The holder's answers to a program's terminal queries. They claim only the features that every client supports.

import { HOLDER_VERSION } from '@roam/protocol/holder';
import { schemeReport } from './colours.ts';
import type { Query, TerminalView } from './decision.ts';

const SCHEME_UPDATES_MODE = 2031;

function cursorPosition({ cursor, region, privateModes }: TerminalView): string {
  return `${cursor.y + 1 - (privateModes.get(6) ? region.top : 0)};${cursor.x + 1}`;
}

/** The answer means "a VT220 with colour". */
export const deviceAttributes: Query = () => '\x1b[?62;22c';

/** The key is what follows `ESC [`, without the parameter if that is a single 0. */
const CSI_QUERIES = new Map<string, Query>([
  ['c', deviceAttributes],
  ['>c', () => '\x1b[>1;10;0c'],
  ['>q', () => `\x1bP>|roam(${HOLDER_VERSION})\x1b\\`],
  ['5n', () => '\x1b[0n'],
  ['6n', (terminal) => `\x1b[${cursorPosition(terminal)}R`],
  ['?6n', (terminal) => `\x1b[?${cursorPosition(terminal)}R`],
  ['?996n', ({ palette }) => schemeReport(palette)],
  ['?u', ({ keyboardFlags }) => `\x1b[?${keyboardFlags}u`],
  ['?4m', ({ modifyOtherKeys }) => `\x1b[>4;${modifyOtherKeys}m`],
  ['18t', ({ size }) => `\x1b[8;${size.rows};${size.cols}t`],
  ['19t', ({ size }) => `\x1b[9;${size.rows};${size.cols}t`],
]);

export function csiQuery(body: string): Query | undefined {
  // `CSI [?] MODE $ p` asks whether a mode is set. The answer is 1 for set, 2 for reset, and 0 for unknown.
  const [, prefix, digits] = /^(\??)(\d{1,9})\$p$/.exec(body) ?? [];
  if (!digits) return CSI_QUERIES.get(body.replace(/^(>?)0(?=\D$)/, '$1'));

  const mode = Number(digits);
  return ({ privateModes, ansiModes, schemeUpdates }) => {
    const modes = prefix ? new Map(privateModes).set(SCHEME_UPDATES_MODE, schemeUpdates) : ansiModes;
    let setting = 0;
    if (modes.has(mode)) setting = modes.get(mode) ? 1 : 2;
    return `\x1b[${prefix}${mode};${setting}$y`;
  };
}

const SETTINGS = new Map<string, Query>([
  ['m', ({ sgr }) => `${sgr}m`],
  ['r', ({ region }) => `${region.top + 1};${region.bottom + 1}r`],
  [' q', ({ cursorShape }) => `${cursorShape} q`],
]);

/** `body` is the text between `ESC P` and the terminator: `+q` asks for a capability, and `$q` for a setting. */
export function dcsQuery(body: string): Query | undefined {
  if (body.startsWith('+q')) return () => '\x1bP0+r\x1b\\';
  if (!body.startsWith('$q')) return undefined;
  const setting = SETTINGS.get(body.slice(2));
  return (terminal) => `\x1bP${setting ? `1$r${setting(terminal)}` : '0$r'}\x1b\\`;
}
