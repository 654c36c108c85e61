// Which OSC and DCS strings pass. Those that do are written afresh, with no control character inside.

import { formatColour, parseColour, shownColour } from './colours.ts';
import { dcsQuery } from './queries.ts';
import { type Action, answer, DROP, write } from './verdict.ts';

/** Titles, links and reports are kept in memory, in snapshots or in the event log. In characters. */
const MAX_TITLE = 1024;
const MAX_LINK = 4096;
const MAX_REPORT = 8192;

export function judgeDcs(body: string): Action[] {
  const query = dcsQuery(body);
  return query ? [answer(query)] : DROP;
}

/** `end` is the BEL or ST that closed the string; an answer uses the same. */
export function judgeOsc(body: string, end: string): Action[] {
  const text = body.replace(/[\x00-\x1f\x7f-\x9f]/g, '');
  const [, code, data = ''] = /^(\d+)(?:;(.*))?$/s.exec(text) ?? [];
  const passed = [write(`\x1b]${text}${end}`)];

  switch (code) {
    case '0':
    case '2': {
      const title = data.slice(0, MAX_TITLE);
      return [write(`\x1b]${code};${title}${end}`), { type: 'title', title }];
    }
    case '8':
      return data.length <= MAX_LINK && /^[^;]*;./.test(data) ? passed : [write(`\x1b]8;;${end}`)];
    case '4':
      return indexedColours(data.split(';'), end);
    case '10':
    case '11':
    case '12':
      // Each further value goes to the next slot.
      return data
        .split(';')
        .slice(0, 13 - Number(code))
        .flatMap((value, index) => colour(`${Number(code) + index}`, value, end));
    case '104':
      return /^[\d;]*$/.test(data) ? passed : DROP;
    case '110':
    case '111':
    case '112':
      return [write(`\x1b]${code}${end}`)];
    case '52':
      // A request to read the clipboard is never answered, and never reaches a terminal that might.
      return /^[a-z0-9]*;[A-Za-z0-9+/=]*$/.test(data) ? passed : DROP;
    case '9':
      // With a number first it is one of ConEmu's commands, not a notification.
      return /^\d+(;|$)/.test(data) || data.length > MAX_REPORT ? DROP : passed;
    case '777':
      return data.startsWith('notify;') && data.length <= MAX_REPORT ? passed : DROP;
    case '7501':
      if (data === '?') return [answer(() => '\x1b]7501;?\x1b\\')];
      return data.length <= MAX_REPORT ? [{ type: 'status', report: data }] : DROP;
    default:
      return DROP;
  }
}

function indexedColours(fields: string[], end: string): Action[] {
  return fields.flatMap((index, position) => {
    const isIndex = position % 2 === 0 && /^\d+$/.test(index) && Number(index) < 256;
    return isIndex ? colour(`4;${Number(index)}`, fields[position + 1] ?? '', end) : DROP;
  });
}

function colour(slot: string, value: string, end: string): Action[] {
  if (value === '?') return [answer((terminal) => `\x1b]${slot};${shownColour(terminal, slot)}${end}`)];
  const parsed = parseColour(value);
  return parsed ? [write(`\x1b]${slot};${formatColour(parsed)}${end}`)] : DROP;
}
