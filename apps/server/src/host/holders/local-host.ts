import { execFile } from 'node:child_process';
import { lstat, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { SMALL_NODE_ENV, SMALL_NODE_FLAGS } from '@roam/home/detach';
import type { Home } from '@roam/home/home';
import { platform } from '@roam/home/platform/current';
import { endProcessTree, lastSpawnMs } from '@roam/home/process-tree';
import { umaskOf, underUmask } from '@roam/home/umask';
import { readLastEvent, scanEvents } from '@roam/journal/reader';
import { JOURNAL_FOLDER } from '@roam/protocol/holder';
import type { FastifyBaseLogger } from 'fastify';
import type { HistoryThread } from '../../history/thread.ts';
import { HolderLink } from './holder-link.ts';
import type { SessionHost } from './host.ts';
import { launchForServer } from './launch.ts';
import { checkLaunch } from './launch-checks.ts';
import { dropSpareSocket, reachSurvivor } from './reach.ts';
import { linkSshAgent, unlinkSshAgent } from './ssh-agent.ts';

const SHORT_COMMAND_MS = 60_000;

export interface LocalHostParts {
  home: Home;
  holderProgram: string;
  history: HistoryThread;
  log: FastifyBaseLogger;
}

/** Runs sessions on the server's own machine. */
export function localHost({ home, holderProgram, history, log }: LocalHostParts): SessionHost {
  const journal = (id: string) => join(home.session(id), JOURNAL_FOLDER);

  return {
    async connect(id, listener) {
      const socket = await reachSurvivor(home, 'session', id);
      if (!(socket instanceof Socket)) return socket;
      const onFault = (err: unknown) => log.error({ err, session: id }, 'dropped the link to a holder');
      return new HolderLink(socket, listener, onFault);
    },
    check: checkLaunch,

    async launch(id, launch) {
      const folder = home.session(id);
      const holderLog = join(folder, 'holder.log');
      await mkdir(folder, { recursive: true, mode: 0o700 });
      dropSpareSocket(home, id);
      // The system's own agent gets a new socket at each login, so the stored path may be gone.
      const agents = [launch.env.SSH_AUTH_SOCK, platform.sshAgent()].filter((path) => path !== undefined);
      const agent = launch.env.SSH_AUTH_SOCK && linkSshAgent(folder, id, agents);
      const env = agent ? { ...launch.env, SSH_AUTH_SOCK: agent } : launch.env;

      // The id is an argument only so that `ps` shows whose holder this is.
      const args = [...SMALL_NODE_FLAGS, holderProgram, id];
      await launchForServer(
        home,
        { name: `session-${id}`, args, cwd: folder, env: SMALL_NODE_ENV, log: holderLog },
        { ...launch, env },
      );
    },

    endProcesses: endProcessTree,
    lastSpawnMs,
    folderOf: platform.workingFolder,
    useSshAgent: (id, candidates) => linkSshAgent(home.session(id), id, candidates),

    async storeToken(id, token) {
      await mkdir(home.session(id), { recursive: true, mode: 0o700 });
      await writeFile(home.agentToken(id), token, { mode: 0o600 });
    },

    async outputOf({ command: [program = '', ...args], cwd, env }) {
      const running = underUmask(umaskOf(env), () =>
        promisify(execFile)(program, args, { cwd, env, timeout: SHORT_COMMAND_MS, killSignal: 'SIGKILL' }),
      );
      running.child.stdin?.end();
      return (await running).stdout;
    },

    async sizeOf(id) {
      const folder = home.session(id);
      const names = await readdir(folder, { recursive: true }).catch(() => []);
      const sizes = names.map((name) =>
        lstat(join(folder, name)).then(
          ({ size }) => size,
          () => 0,
        ),
      );
      return (await Promise.all(sizes)).reduce((total, size) => total + size, 0);
    },

    async remove(id) {
      dropSpareSocket(home, id);
      unlinkSshAgent(home.session(id), id);
      await rm(home.session(id), { recursive: true, force: true, maxRetries: 3 });
    },

    lastEvent: (id) => readLastEvent(journal(id)),
    async *events(id) {
      for (const batch of scanEvents(journal(id))) {
        yield batch;
        await setImmediate();
      }
    },
    query: (id, name, query) => history.run(name, { ...query, folder: journal(id) } as never),
    read: (id, name, query, control) => history.read(name, journal(id), query, control),
    transcript: (query) => history.run('transcript', query),
    screen: (snapshot, size, look) => history.run('screen', { snapshot, size, look }),
  };
}
