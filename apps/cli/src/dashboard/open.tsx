import { EventEmitter } from 'node:events';
import { Attentiveness } from '@roam/client/attentiveness';
import { retryingApi } from '@roam/client/retrying-api';
import { type Backend, BackendContext, createQueryClient } from '@roam/dashboard/backend';
import { LiveSessions } from '@roam/dashboard/live-sessions';
import { Unsent } from '@roam/dashboard/unsent';
import { putTextBack } from '@roam/dashboard/use-draft';
import { environmentManager, QueryClientProvider } from '@tanstack/react-query';
import { Box, render } from 'ink';
import { absoluteFolder } from '../arguments/folder.ts';
import { chooseServer } from '../server/connect.ts';
import { ownEnvironment } from '../server/environment.ts';
import { avoidServersNiceness } from '../server/launcher.ts';
import { type Tty, TtyContext } from './context.ts';
import { Dashboard } from './dashboard.tsx';
import { Screen } from './screen.ts';
import { remembered } from './state-file.ts';
import { unsentStorage } from './unsent-storage.ts';

/** Takes over the terminal until the person leaves. It never starts the server again, which would undo `roam down`. */
export function openDashboard(): void {
  const server = chooseServer();
  avoidServersNiceness(server).catch(() => {});
  const cwd = server.login ? undefined : absoluteFolder();
  const live = new LiveSessions();
  live.follow(server.transport);
  const attentiveness = new Attentiveness();
  const memory = remembered(server.home);
  const env = ownEnvironment(server);
  const onWake = (wake: () => void) =>
    live.connection.subscribe(() => live.connection.value.state === 'live' && wake());
  const unsent = new Unsent({
    ...{ api: server.api, env, onWake, storage: unsentStorage(server) },
    putBack: (box, { text }) => putTextBack(memory.drafts, box, text),
  });
  unsent.resume();
  const backend: Backend = {
    api: retryingApi(server.api, { onWake }),
    live,
    attentiveness,
    guest: server.login?.guest,
    env,
    unsent,
    ...memory,
  };
  // With no window it would take this for a web server, and load nothing again.
  environmentManager.setIsServer(() => false);
  const queries = createQueryClient();

  const screen = new Screen();
  const tty: Tty = { screen, cwd, keys: { count: 0 }, handleKey: () => {} };
  const tree = (isDrawn = true) => (
    <TtyContext value={tty}>
      <BackendContext value={backend}>
        <QueryClientProvider client={queries}>
          <Box flexDirection="column" height={isDrawn ? undefined : 0} overflowY="hidden">
            <Dashboard />
          </Box>
        </QueryClientProvider>
      </BackendContext>
    </TtyContext>
  );

  // In debug mode ink only hands over whole frames. Its own painting would clear the user's scrollback at full height.
  const frames = Object.assign(new EventEmitter(), {
    write: (frame: string) => frame.includes('\n') && screen.show(frame),
  });
  const stdout = Object.defineProperty(frames, 'columns', { get: () => screen.size.value.cols }) as NodeJS.WriteStream;
  const ink = render(tree(), { stdout, debug: true, patchConsole: false, isScreenReaderEnabled: false });
  ink.waitUntilExit().catch((error) => {
    process.on('exit', () => console.error(error));
    process.exit(1);
  });
  screen.onKeys = (keys) => {
    attentiveness.stir();
    for (const key of keys) {
      if (screen.isShown) {
        tty.keys.count++;
        tty.handleKey(key);
      }
      // At once, so that the next key meets what this one has left. Only the last is drawn, or a held key would lag.
      ink.rerender(tree(key === keys.at(-1)));
    }
  };
}
