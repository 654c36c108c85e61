// The macOS implementation of `Platform`. macOS has no /proc, so this runs `ps`, `lsof` and `launchctl`.

import { type ExecFileOptionsWithStringEncoding, execFile, spawnSync } from 'node:child_process';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { errorCode } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import type { Platform, Variables } from './interface.ts';
import { PS_COLUMNS, parseLsof, parseProcesses, parsePs, parsePsVariables } from './macos-output.ts';

const SYSTEM_TOOLS = { ps: '/bin/ps', lsof: '/usr/sbin/lsof', launchctl: '/bin/launchctl' };

const TOOL_OPTIONS = {
  env: { LC_ALL: 'C', TZ: 'UTC' },
  encoding: 'latin1',
  maxBuffer: 256 * MIB,
  timeout: 20_000,
} as const;

/**
 * macOS hides the environment of system programs such as sh and sleep, so ROAM_SESSION cannot be read from them.
 * Instead, a session's program starts with a marker file open on this descriptor, and its descendants inherit that. The
 * number is 200 because a login bash closes the descriptors below 20, and the usual limit is 256.
 */
const MARKER_DESCRIPTOR = 200;
const MARKER_FILE = 'process-marker';
const OPEN_MARKER = `{ exec ${MARKER_DESCRIPTOR}>>"$0"; } 2>/dev/null; exec -- "$@"`;

/**
 * The variables that are lost by going through /bin/bash. macOS removes DYLD_* and LD_LIBRARY_PATH when it starts a
 * system program, and bash removes PS1 and PS2.
 */
const LOST_IN_BASH = /^(DYLD_\w+|LD_LIBRARY_PATH|PS[12])$/;

/**
 * Matches the socket of launchd's SSH agent, which is recreated at each login. A forwarded SSH agent has a different
 * path, and is not used because it ends with its SSH login.
 */
const LAUNCHD_SOCKET = /\/com\.apple\.launchd\.\w+\/Listeners$/;

const run = (file: string, args: string[], options: ExecFileOptionsWithStringEncoding = {}) =>
  promisify(execFile)(file, args, options);

/** Runs `ps` or `lsof`, which exit with code 1 when they find nothing. Any other failure is thrown. */
async function runAllowingNoMatch(tool: string, args: string[]): Promise<string> {
  const { stdout } = await run(tool, args, TOOL_OPTIONS).catch((error) =>
    errorCode(error) === 1 ? (error as { stdout: string }) : Promise.reject(error),
  );
  return stdout;
}

export function macos(tools = SYSTEM_TOOLS): Platform {
  const ps = async (flags: string) => (await run(tools.ps, [flags, ...PS_COLUMNS], TOOL_OPTIONS)).stdout;
  const lsof = async (...selection: string[]) =>
    parseLsof(await runAllowingNoMatch(tools.lsof, ['-nPw', '-Fpn', '-a', ...selection]));
  const listOwnFilesOnDescriptor = (descriptor: number | 'cwd') =>
    lsof('-u', `${process.getuid?.()}`, '-d', `${descriptor}`);

  /** Calls made in the same tick, such as one for each session, share one run of lsof. */
  let pendingFolders: Promise<Map<number, string>> | undefined;

  return {
    async processes() {
      // The order matters: every process in the first list is also in the later lists, unless it has ended.
      const plain = await ps('-Aww');
      const withEnvironments = await ps('-AEww');
      const markers = (await listOwnFilesOnDescriptor(MARKER_DESCRIPTOR)).filter(
        ({ name }) => basename(name) === MARKER_FILE,
      );
      const markerFolders = new Map(markers.map(({ pid, name }) => [pid, dirname(name)]));
      return parseProcesses(plain, withEnvironments).map((entry) => ({
        ...entry,
        markerFolder: markerFolders.get(entry.pid),
      }));
    },

    startTime: (started) => started,

    ancestorEnvironments() {
      // Every CLI command calls this, so it runs `ps` only once. The cost is that an argument may be mistaken for a
      // variable.
      const rows = parsePs(spawnSync(tools.ps, ['-AEww', ...PS_COLUMNS], TOOL_OPTIONS).stdout ?? '');
      const byPid = new Map(rows.map((row) => [row.pid, row]));
      const environments: Variables[] = [];
      for (let row = byPid.get(process.ppid); row && row.pid > 1; row = byPid.get(row.parent))
        environments.unshift(parsePsVariables(row.commandLine));
      return environments;
    },

    async workingFolder(pid) {
      pendingFolders ??= Promise.resolve().then(async () => {
        pendingFolders = undefined;
        return new Map((await listOwnFilesOnDescriptor('cwd')).map((file) => [file.pid, file.name]));
      });
      return (await pendingFolders).get(pid);
    },

    openFiles: async (pid) => (await lsof('-p', `${pid}`)).map(({ name }) => name),

    async foregroundProcess(pid) {
      const group = Number(await runAllowingNoMatch(tools.ps, ['-o', 'tpgid=', '-p', `${pid}`]));
      if (!(group > 0)) return undefined;
      const members = parseProcesses(await ps('-Aww'), '').filter(({ leader }) => leader === group);
      const first = members.find((member) => member.pid === group) ?? members[0];
      return first && { ...first, childCommand: members.findLast(({ parent }) => parent === first.pid)?.command };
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
