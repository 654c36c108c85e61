import { expect, test } from 'vitest';
import { parseLsof, parseProcesses } from './macos-output.ts';

const ROWS = [
  ['    1     0     1 Ss   Tue Mar  4 09:05:01 2025     /sbin/launchd', ''],
  ['  410     1   409 T    Fri Mar 14 19:05:01 2025     /bin/sleep 600', ''],
  ['  411   410   411 U+   Fri Mar 14 19:05:02 2025     grep ROAM_SESSION=other VM-1', ' LANG=C'],
  ['  412   410   411 Z    Fri Mar 14 19:05:02 2025     <defunct>', ''],
  [
    '99999   410   411 R+   Fri Mar 14 19:05:03 2025     node a.js',
    String.raw` ROAM_HOME=/Users/M-CM-)/My state M-CM^HM-C\240 ROAM_SESSION=ab12`,
  ],
];

test('ps: the environment is only what -E adds, with its spaces and accents', () => {
  const processes = parseProcesses(ROWS.map(([row]) => row).join('\n'), ROWS.map((row) => row.join('')).join('\n'));
  expect(processes.map(({ pid, state, env }) => ({ pid, state, env }))).toEqual([
    { pid: 1, state: 'sleeping', env: {} },
    { pid: 410, state: 'stopped', env: {} },
    { pid: 411, state: 'busy', env: { LANG: 'C' } },
    { pid: 99999, state: 'busy', env: { ROAM_HOME: '/Users/é/My state Èà', ROAM_SESSION: 'ab12' } },
  ]);
  expect(processes[2]).toMatchObject({
    parent: 410,
    leader: 411,
    started: Date.UTC(2025, 2, 14, 19, 5, 2),
    command: ['grep', 'ROAM_SESSION=other', 'VM-1'],
  });
});

test('lsof: each file goes with the process above it', () => {
  const lines = ['p7', 'fcwd', String.raw`n/Users/\xc3\xa9/a\nb`, 'p8', 'f21', 'n*:3000', 'f22', 'n[::1]:3001', ''];
  expect(parseLsof(lines.join('\n'))).toEqual([
    { pid: 7, name: '/Users/é/a\nb' },
    { pid: 8, name: '*:3000' },
    { pid: 8, name: '[::1]:3001' },
  ]);
});
