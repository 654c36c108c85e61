// macOS has no /proc, so this asks `ps`, `lsof` and `launchctl`.

import { execFile, spawnSync } from 'node:child_process';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { codeOf } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import type { Platform, Variables } from './interface.ts';
import { PS_COLUMNS, parseLsof, parseProcesses, parsePs, variablesIn } from './macos-output.ts';

const SYSTEM_TOOLS = { ps: '/bin/ps', lsof: '/usr/sbin/lsof', launchctl: '/bin/launchctl' };

const TOOL_OPTIONS = {
  env: { LC_ALL: 'C', TZ: 'UTC' },
  encoding: 'latin1',
  maxBuffer: 256 * MIB,
  timeout: 20_000,
} as const;

/**
 * macOS hides the environment of its own programs, such as sh and sleep. So a session's program gets a marker file open
 * on this descriptor, which its descendants inherit. A login bash closes those below 20, and the usual limit is 256.
 */
const MARKER_DESCRIPTOR = 200;
const MARKER_FILE = 'process-marker';
const OPEN_MARKER = `{ exec ${MARKER_DESCRIPTOR}>>"$0"; } 2>/dev/null; exec -- "$@"`;

/** macOS removes the first kind from the environment of a system program, and bash removes the second. */
const LOST_IN_BASH = /^(DYLD_\w+|LD_LIBRARY_PATH|PS[12])$/;

/** launchd makes the socket anew at each login. An agent that SSH forwards has another path, and ends with its login. */
const LAUNCHD_SOCKET = /\/com\.apple\.launchd\.\w+\/Listeners$/;

const run = promisify(execFile);

/** ps and lsof exit 1 when they find nothing. Any other failure must not pass for that. */
async function search(tool: string, args: string[]): Promise<string> {
  const { stdout } = await run(tool, args, TOOL_OPTIONS).catch((error) =>
    codeOf(error) === 1 ? (error as { stdout: string }) : Promise.reject(error),
  );
  return stdout;
}

export function macos(tools = SYSTEM_TOOLS): Platform {
  const ps = async (flags: string) => (await run(tools.ps, [flags, ...PS_COLUMNS], TOOL_OPTIONS)).stdout;
  const lsof = async (...selection: string[]) =>
    parseLsof(await search(tools.lsof, ['-nPw', '-Fpn', '-a', ...selection]));
  const ownFilesOn = (descriptor: number | 'cwd') => lsof('-u', `${process.getuid?.()}`, '-d', `${descriptor}`);

  /** Callers that ask at the same moment, as for each session, share one run of lsof. */
  let nextFolders: Promise<Map<number, string>> | undefined;

  return {
    async processes() {
      // In this order, each process of the first list is in the later ones unless it has ended.
      const plain = await ps('-Aww');
      const withEnvironments = await ps('-AEww');
      const markers = (await ownFilesOn(MARKER_DESCRIPTOR)).filter(({ name }) => basename(name) === MARKER_FILE);
      const markedBy = new Map(markers.map(({ pid, name }) => [pid, dirname(name)]));
      return parseProcesses(plain, withEnvironments).map((entry) => ({ ...entry, markedBy: markedBy.get(entry.pid) }));
    },

    ancestorEnvironments() {
      // Every command pays for this, so it runs ps only once, and an argument may pass for a variable.
      const rows = parsePs(spawnSync(tools.ps, ['-AEww', ...PS_COLUMNS], TOOL_OPTIONS).stdout ?? '');
      const byPid = new Map(rows.map((row) => [row.pid, row]));
      const environments: Variables[] = [];
      for (let row = byPid.get(process.ppid); row && row.pid > 1; row = byPid.get(row.parent))
        environments.unshift(variablesIn(row.commandLine));
      return environments;
    },

    async workingFolder(pid) {
      nextFolders ??= Promise.resolve().then(async () => {
        nextFolders = undefined;
        return new Map((await ownFilesOn('cwd')).map((file) => [file.pid, file.name]));
      });
      return (await nextFolders).get(pid);
    },

    async foregroundCommand(pid) {
      const group = Number(await search(tools.ps, ['-o', 'tpgid=', '-p', `${pid}`]));
      const [leader] = group > 0 ? parsePs(await search(tools.ps, ['-ww', ...PS_COLUMNS, '-p', `${group}`])) : [];
      return leader?.commandLine.split(' ') ?? [];
    },

    async listeningPorts(pids) {
      const sockets = await lsof('-iTCP', '-sTCP:LISTEN', '-p', pids.join());
      return sockets.map(({ name }) => Number(name.slice(name.lastIndexOf(':') + 1)));
    },

    markCommand({ command, env }, folder) {
      const lost = Object.entries(env).flatMap(([name, value]) => (LOST_IN_BASH.test(name) ? `${name}=${value}` : []));
      const restoring = lost.length > 0 ? ['/usr/bin/env', ...lost] : [];
      // With -p, bash reads no BASH_ENV and takes no options from the environment.
      return ['/bin/bash', '--norc', '-pc', OPEN_MARKER, join(folder, MARKER_FILE), ...restoring, ...command];
    },

    sshAgent() {
      const inherited = process.env.SSH_AUTH_SOCK ?? '';
      if (LAUNCHD_SOCKET.test(inherited)) return inherited;
      return spawnSync(tools.launchctl, ['getenv', 'SSH_AUTH_SOCK'], TOOL_OPTIONS).stdout?.trim() || undefined;
    },

    // A plain fsync on macOS leaves the data in the drive's cache.
    sqlitePragmas: ['fullfsync = ON'],
  };
}
