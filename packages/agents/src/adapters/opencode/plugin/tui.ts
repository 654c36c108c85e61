// The part of roam's plugin that runs in OpenCode's terminal interface. Only the interface knows which conversation is
// on the screen after --continue, /new or /sessions.

import { createHookSender } from '../../../adapter-api/hook-sender.ts';

/** The part of OpenCode's API for interface plugins that roam uses. */
interface Context {
  ui: { router: { current(): { type: string; sessionID?: string } } };
  data: { session: { root(id: string): string; get(id: string): { time: { created: number } } | undefined } };
}

/** There is no event for a change of the route. */
const POLL_MS = 100;

export default {
  id: 'roam',
  setup({ ui, data }: Context): () => void {
    const sendHook = createHookSender('opencode');
    let shown: string | undefined;
    let homeScreenSince = Date.now();
    const timer = setInterval(() => {
      const { type, sessionID = 'dummy' } = ui.router.current();
      const id = type === 'session' && sessionID !== 'dummy' ? data.session.root(sessionID) : undefined;
      const session = id === undefined ? undefined : data.session.get(id);
      if (id === shown || (id && !session)) return;
      shown = id;
      if (!session) homeScreenSince = Date.now();
      // The server's part of the plugin reports a conversation that a first prompt has just created.
      if (session && session.time.created >= homeScreenSince) return;
      void sendHook(
        id ? { hook_event_name: 'SessionStart', session_id: id, source: 'resume' } : { hook_event_name: 'SessionLeft' },
      );
    }, POLL_MS);
    return () => clearInterval(timer);
  },
};
