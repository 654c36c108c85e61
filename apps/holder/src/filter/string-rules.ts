// The allow list for OSC and DCS strings. A string that passes is written again, without any control characters in it.

import { currentColour, formatColour, parseColour } from './colours.ts';
import { type Action, answer, DROP, write } from './decision.ts';
import { dcsQuery } from './queries.ts';

/** Limits in characters. Titles, links and reports need them because they stay in memory, snapshots or the event log. */
const MAX_TITLE = 1024;
const MAX_LINK = 4096;
const MAX_REPORT = 8192;

export function filterDcs(body: string): Action[] {
  const query = dcsQuery(body);
  return query ? [answer(query)] : DROP;
}

/** `end` is the terminator (BEL or ST) that closed the string. An answer to the string uses the same terminator. */
export function filterOsc(body: string, end: string): Action[] {
  const text = body.replace(/[\x00-\x1f\x7f-\x9f]/g, '');
  const [, code, data = ''] = /^(\d+)(?:;(.*))?$/s.exec(text) ?? [];
  const passed = [write(`\x1b]${text}${end}`)];

  switch (code) {
    case '0':
    case '2': {
      const title = data.slice(0, MAX_TITLE);
      return [write(`\x1b]${code};${title}${end}`), { type: 'title', title }];
    }
    case '7':
      return data.length <= MAX_LINK && /^(file|kitty-shell-cwd):\/\//.test(data) ? passed : DROP;
    case '8':
      return data.length <= MAX_LINK && /^[^;]*;./.test(data) ? passed : [write(`\x1b]8;;${end}`)];
    case '4':
      return filterIndexedColours(data.split(';'), end);
    case '10':
    case '11':
    case '12':
      // A list of values sets this slot and the slots after it, up to 12.
      return data
        .split(';')
        .slice(0, 13 - Number(code))
        .flatMap((value, index) => filterColour(`${Number(code) + index}`, value, end));
    case '104':
      return /^[\d;]*$/.test(data) ? passed : DROP;
    case '110':
    case '111':
    case '112':
      return [write(`\x1b]${code}${end}`)];
    case '52':
      // Only clipboard writes pass. A request to read the clipboard must not reach a terminal that might answer it.
      return /^[a-z0-9]*;[A-Za-z0-9+/=]*$/.test(data) ? passed : DROP;
    case '9':
      // OSC 9 is a notification, unless it starts with a number: then it is one of ConEmu's commands.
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

function filterIndexedColours(fields: string[], end: string): Action[] {
  return fields.flatMap((index, position) => {
    const isIndex = position % 2 === 0 && /^\d+$/.test(index) && Number(index) < 256;
    return isIndex ? filterColour(`4;${Number(index)}`, fields[position + 1] ?? '', end) : DROP;
  });
}

function filterColour(slot: string, value: string, end: string): Action[] {
  if (value === '?') return [answer((terminal) => `\x1b]${slot};${currentColour(terminal, slot)}${end}`)];
  const parsed = parseColour(value);
  return parsed ? [write(`\x1b]${slot};${formatColour(parsed)}${end}`)] : DROP;
}
