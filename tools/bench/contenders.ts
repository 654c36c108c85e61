// Gives roam and tmux the same interface, so that the benchmarks can drive either. Each has its own folder and a clean environment.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '../../scripts/programs.ts';
import { parentOf } from '../../test/support/processes.ts';
import { Roam } from '../../test/support/roam.ts';
import { inTerminal, SIZE } from './screen.ts';

export const PEERS = { tmux: findProgram('tmux'), ttyd: findProgram('ttyd') };

export async function startRoam() {
  const roam = new Roam();
  await roam.ok(['up']);
  const { url, token, request } = await roam.device();
  return {
    folder: roam.folder,
    env: roam.env,
    api: roam.api,
    program: roam.program,
    cleanUps: roam.cleanUps,
    async start(name, line) {
      const body = { name, command: ['bash', '-c', line], cwd: roam.folder, env: roam.env, size: SIZE };
      const response = await request('POST', '/sessions', body);
      if (!response.ok) throw new Error(await response.text());
    },
    attach: (name) => inTerminal([...roam.program, 'attach', name], roam.env),
    address: async (name) => ({ url, token, name }),
    history: (name) => roam.logs(name),
    async pids() {
      const sessions = await roam.json(['ls']);
      return [(await roam.json(['status'])).pid, ...sessions.map(({ pid }) => parentOf(pid))];
    },
    dispose: () => roam.dispose(),
  };
}

/** With no `historyLines`, tmux keeps its default of 2,000. */
export async function startTmux({ historyLines = 2000 } = {}) {
  const folder = mkdtempSync('/tmp/roam-bench-');
  const env = { HOME: folder, PATH: '/usr/local/bin:/usr/bin:/bin', LANG: 'C.UTF-8' };
  const settings = ['status off', 'escape-time 0', 'exit-empty off', `history-limit ${historyLines}`];
  writeFileSync(join(folder, 'tmux.conf'), settings.map((setting) => `set -g ${setting}\n`).join(''));
  const command = [PEERS.tmux, '-S', join(folder, 'socket'), '-f', join(folder, 'tmux.conf')];
  const tmux = async (...args) =>
    (await promisify(execFile)(command[0], [...command.slice(1), ...args], { env, cwd: folder })).stdout;
  await tmux('start-server');

  let ttyd = null;
  let url = null;
  return {
    folder,
    env,
    start: (name, line) => tmux('new', '-d', '-s', name, '-x', SIZE.cols, '-y', SIZE.rows, 'bash', '-c', line),
    attach: (name) => inTerminal([...command, 'attach', '-t', name], env),
    async address(name) {
      ttyd ??= spawn(PEERS.ttyd, ['-i', '127.0.0.1', '-p', '0', '-W', '-a', ...command, 'attach', '-t'], { env });
      url ??= listeningUrl(ttyd);
      return { url: await url, name };
    },
    pids: async () => [Number(await tmux('display', '-p', '#{pid}'))],
    async dispose() {
      if (ttyd?.kill('SIGKILL')) await once(ttyd, 'exit');
      await tmux('kill-server');
      rmSync(folder, { recursive: true });
    },
  };
}

function listeningUrl(ttyd) {
  return new Promise((resolve) =>
    ttyd.stderr.on('data', (chunk) => {
      const [, port] = /Listening on port: (\d+)/.exec(chunk) ?? [];
      if (port) resolve(`http://127.0.0.1:${port}`);
    }),
  );
}

/** The proportional set size in MB, in which a page that several processes share counts only once. */
export function memoryOf(pids) {
  const kilobytes = (pid) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]);
  return pids.reduce((sum, pid) => sum + kilobytes(pid) / 1024, 0);
}
