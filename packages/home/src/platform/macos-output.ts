// Reads what `ps` and `lsof` print on macOS, in the C locale.

import { parseVariables, type SystemProcess, stateOf } from './interface.ts';

export const PS_COLUMNS = ['pid', 'ppid', 'pgid', 'state', 'lstart', 'command'].flatMap((name) => ['-o', `${name}=`]);

/** `lstart` is like "Tue Mar  4 09:05:01 2025". */
const PS_ROW = /^ *(\d+) +(\d+) +(\d+) +(\S)\S* +(\w+ \w+ +\d+ [\d:]+ \d+) +(.*)$/gm;

const utf8 = (bytes: string) => Buffer.from(bytes, 'latin1').toString();

/** `ps` prints a byte above 127 as vis(3) does: "é" is `M-CM-)`. Only runs are decoded, since "VM-1" is plain text. */
function decodePs(text: string): string {
  const byteOf = (code: string) => {
    if (code === '\\240') return 0xa0;
    return 0x80 | (code[1] === '^' ? code.charCodeAt(2) ^ 0x40 : code.charCodeAt(2));
  };
  return text.replace(/M-[B-t](?:M-[!-~]|M\^[@-_]|\\240)+/g, (run) =>
    Buffer.from((run.match(/M..|\\240/g) ?? []).map(byteOf)).toString(),
  );
}

/** `ps` puts only a space between variables, so a value runs up to the next thing that looks like a name. */
export const variablesIn = (text: string) => parseVariables(decodePs(text).split(/ (?=[A-Za-z_]\w*=)/));

/** The rows of `ps` with `PS_COLUMNS`. With -E, `commandLine` has the environment at its end. */
export function parsePs(output: string): (Omit<SystemProcess, 'env' | 'command'> & { commandLine: string })[] {
  return [...output.matchAll(PS_ROW)].flatMap(([, pid, parent, leader, letter = '', start, commandLine = '']) => {
    const state = stateOf(letter);
    if (!state) return [];
    const started = Date.parse(`${start} UTC`);
    return [{ pid: Number(pid), parent: Number(parent), leader: Number(leader), started, state, commandLine }];
  });
}

/** Takes `ps` without and with -E. Only the difference is the environment: an argument may look like a variable too. */
export function parseProcesses(plain: string, withEnvironments: string): SystemProcess[] {
  const longLines = new Map(parsePs(withEnvironments).map(({ pid, commandLine }) => [pid, commandLine]));
  return parsePs(plain).map(({ commandLine, ...row }) => {
    const longLine = longLines.get(row.pid) ?? '';
    const env = longLine.startsWith(commandLine) ? variablesIn(longLine.slice(commandLine.length)) : {};
    return { ...row, command: decodePs(commandLine).split(' '), env };
  });
}

const LSOF_ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', '\\': '\\' };

/** The files in the output of `lsof -Fpn`, read as latin1: a `p` line for each process, and an `n` line for each file. */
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
