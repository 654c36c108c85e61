// Parses the output of `ps` and `lsof` on macOS, in the C locale.

import { parseState, parseVariables, type SystemProcess } from './interface.ts';

export const PS_COLUMNS = ['pid', 'ppid', 'pgid', 'state', 'lstart', 'command'].flatMap((name) => ['-o', `${name}=`]);

/** Matches one row of `ps`. The `lstart` column looks like "Tue Mar  4 09:05:01 2025". */
const PS_ROW = /^ *(\d+) +(\d+) +(\d+) +(\S)\S* +(\w+ \w+ +\d+ [\d:]+ \d+) +(.*)$/gm;

const utf8 = (bytes: string) => Buffer.from(bytes, 'latin1').toString();

/**
 * `ps` escapes bytes above 127 as vis(3) does, so "é" becomes `M-CM-)`. Only runs of two or more escapes are decoded,
 * because a single match, as in "VM-1", is ordinary text.
 */
function decodePs(text: string): string {
  const decodeByte = (code: string) => {
    if (code === '\\240') return 0xa0;
    return 0x80 | (code[1] === '^' ? code.charCodeAt(2) ^ 0x40 : code.charCodeAt(2));
  };
  return text.replace(/M-[B-t](?:M-[!-~]|M\^[@-_]|\\240)+/g, (run) =>
    Buffer.from((run.match(/M..|\\240/g) ?? []).map(decodeByte)).toString(),
  );
}

/** `ps` separates variables with only a space, so a value is taken to end where the next `NAME=` begins. */
export const parsePsVariables = (text: string) => parseVariables(decodePs(text).split(/ (?=[A-Za-z_]\w*=)/));

/** Parses the output of `ps` with `PS_COLUMNS`. If `ps` ran with -E, `commandLine` ends with the environment. */
export function parsePs(output: string): (Omit<SystemProcess, 'env' | 'command'> & { commandLine: string })[] {
  return [...output.matchAll(PS_ROW)].flatMap(([, pid, parent, leader, letter = '', start, commandLine = '']) => {
    const state = parseState(letter);
    if (!state) return [];
    const started = Date.parse(`${start} UTC`);
    return [{ pid: Number(pid), parent: Number(parent), leader: Number(leader), started, state, commandLine }];
  });
}

/**
 * Combines the output of `ps` without -E and with -E. The environment is whatever -E adds. One output is not enough,
 * because an argument can look like a variable.
 */
export function parseProcesses(plain: string, withEnvironments: string): SystemProcess[] {
  const longLines = new Map(parsePs(withEnvironments).map(({ pid, commandLine }) => [pid, commandLine]));
  return parsePs(plain).map(({ commandLine, ...row }) => {
    const longLine = longLines.get(row.pid) ?? '';
    const env = longLine.startsWith(commandLine) ? parsePsVariables(longLine.slice(commandLine.length)) : {};
    return { ...row, command: decodePs(commandLine).split(' '), env };
  });
}

const LSOF_ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', '\\': '\\' };

/**
 * Parses the output of `lsof -Fpn`, read as latin1. It has a `p` line for each process, followed by an `n` line for
 * each of that process's files.
 */
export function parseLsof(output: string): { pid: number; name: string }[] {
  let pid = 0;
  return output.split('\n').flatMap((line) => {
    if (line.startsWith('p')) pid = Number(line.slice(1));
    if (!line.startsWith('n')) return [];
    const bytes = line
      .slice(1)
      .replace(/\\(?:x([\da-f]{2})|([bfnrt\\]))/g, (_, hex: string | undefined, letter: string) =>
        hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (LSOF_ESCAPES[letter] ?? ''),
      );
    return [{ pid, name: utf8(bytes) }];
  });
}
