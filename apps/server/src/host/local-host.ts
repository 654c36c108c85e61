import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { SMALL_NODE_ENV, SMALL_NODE_FLAGS } from '@roam/home/detach';
import type { Home } from '@roam/home/home';
import { platform } from '@roam/home/platform/current';
import { endProcessTree, lastSpawnMs } from '@roam/home/process-tree';
import type { Clock } from '../platform/clock.ts';
import type { Logger } from '../platform/log.ts';
import { locateRepository } from './git/locate.ts';
import { connectToDetached, removeSpareSocket } from './holders/connect.ts';
import { HolderLink } from './holders/holder-link.ts';
import { launchForServer } from './holders/launch.ts';
import { checkLaunch } from './holders/launch-checks.ts';
import { linkSshAgent, unlinkSshAgent } from './holders/ssh-agent.ts';
import type { Host } from './host.ts';
import { runBriefly } from './programs/spawn.ts';
import { readTerminalModes } from './terminal-modes.ts';

const SHORT_COMMAND_MS = 60_000;

interface LocalHostDeps {
  home: Home;
  holderProgram: string;
  clock: Clock;
  log: Logger;
}

/** The real `Host`. */
export function localHost({ home, holderProgram, clock, log }: LocalHostDeps): Host {
  return {
    checkLaunch,
    exists: existsSync,

    async launch(id, launch) {
      const folder = home.session(id);
      const holderLog = join(folder, 'holder.log');
      await mkdir(folder, { recursive: true, mode: 0o700 });
      removeSpareSocket(home, id);
      // The system's SSH agent gets a new socket at each login, so the path in the stored environment may be gone.
      const sshAgents = [launch.env.SSH_AUTH_SOCK, platform.sshAgent()].filter((path) => path !== undefined);
      const sshAgentLink = launch.env.SSH_AUTH_SOCK && linkSshAgent(folder, id, sshAgents);
      const env = sshAgentLink ? { ...launch.env, SSH_AUTH_SOCK: sshAgentLink } : launch.env;

      // The holder ignores the id argument. It is there so that the process table shows which session this is.
      const args = [...SMALL_NODE_FLAGS, holderProgram, id];
      await launchForServer(
        home,
        { name: `session-${id}`, args, cwd: folder, env: SMALL_NODE_ENV, log: holderLog },
        { ...launch, env },
      );
    },

    async connect(id, listener) {
      const socket = await connectToDetached(home, clock, 'session', id);
      if (!(socket instanceof Socket)) return socket;
      const onError = (err: unknown) => log.error({ err, session: id }, 'dropped the link to a holder');
      return new HolderLink(socket, listener, clock, onError);
    },

    endProcesses: endProcessTree,
    lastSpawnMs,
    workingFolder: platform.workingFolder,
    foregroundProcess: platform.foregroundProcess,
    terminalModes: readTerminalModes,
    findRepository: locateRepository,
    useSshAgent: (id, candidates) => linkSshAgent(home.session(id), id, candidates),

    async storeToken(id, token) {
      await mkdir(home.session(id), { recursive: true, mode: 0o700 });
      await writeFile(home.agentToken(id), token, { mode: 0o600 });
    },

    async storeAgentFiles(files) {
      for (const [path, content] of files) {
        await mkdir(dirname(path), { recursive: true, mode: 0o700 });
        await writeFile(path, content, { mode: 0o600 });
      }
    },

    async runCommand({ command: [program = '', ...args], cwd, env }) {
      const result = await runBriefly(program, args, env, { cwd, timeout: SHORT_COMMAND_MS });
      if (result instanceof Error) throw result;
      return result.stdout;
    },

    async folderSize(id) {
      const folder = home.session(id);
      const names = await readdir(folder, { recursive: true }).catch(() => []);
      const files = await Promise.all(names.map((name) => lstat(join(folder, name)).catch(() => undefined)));
      return files.reduce((total, file) => total + (file?.size ?? 0), 0);
    },

    async removeFolder(id) {
      removeSpareSocket(home, id);
      unlinkSshAgent(home.session(id), id);
      await rm(home.session(id), { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
