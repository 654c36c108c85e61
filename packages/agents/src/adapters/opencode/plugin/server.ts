// The part of roam's plugin that runs in OpenCode's server. It reports events to roam's hook, gives OpenCode roam's tools,
// and applies the agent's permission mode.

import { existsSync, realpathSync } from 'node:fs';
import { createHookSender } from '../../../adapter-api/hook-sender.ts';
import { MCP_SERVER } from '../../../adapter-api/mcp-server.ts';
import { type EventData, EventTranslator, type Payload } from '../events.ts';
import { type Options, PermissionGate, type PermissionRequest } from '../permission-gate.ts';

interface Session {
  id: string;
  parentID?: string;
  location: { directory: string };
  model?: { providerID: string; id: string };
}

interface Prompt {
  text: string;
  skills?: { id: string }[];
}

/** The part of OpenCode's API for server plugins that roam uses. */
interface Context {
  options: Options & { resumed?: { id: string; cwd: string } };
  mcp: { transform(change: (servers: { set(name: string, server: object): void }) => void): Promise<unknown> };
  permission: { hook(name: 'evaluate', change: (request: PermissionRequest) => void): Promise<unknown> };
  session: {
    get(query: { sessionID: string }): Promise<Session>;
    move(request: { sessionID: string; directory: string }): Promise<unknown>;
    hook(name: 'prompt', before: (event: { prompt: Prompt }) => Promise<void>): Promise<unknown>;
  };
  skill: { list(): Promise<{ data: { id: string; name: string }[] }> };
  event: { subscribe(options: { signal: AbortSignal }): AsyncIterable<{ id: string; type: string; data?: EventData }> };
}

const MAX_REMEMBERED_EVENTS = 5000;

/** OpenCode sets a plugin up once for each folder, and each of those sees every event. So they share all of this. */
const sendHook = createHookSender('opencode');
const translator = new EventTranslator();
const gate = new PermissionGate();
const seenEvents = new Set<string>();
let moving: Promise<void> | undefined;

/** OpenCode resumes a conversation in the folder that it was last in, which is wrong after an adoption or a restore. */
async function moveResumedConversation({ options: { resumed }, session }: Context): Promise<void> {
  const saved = resumed && (await session.get({ sessionID: resumed.id }).catch(() => undefined))?.location.directory;
  if (!resumed || !saved) return;
  const directory = realpathSync(resumed.cwd);
  if (!existsSync(saved) || realpathSync(saved) !== directory) await session.move({ sessionID: resumed.id, directory });
}

/** OpenCode attaches a skill only when it is picked from a list, which roam cannot do. So `/NAME` attaches it too. */
async function attachNamedSkill({ skill }: Context, prompt: Prompt): Promise<void> {
  const typed = /^\/(\S+)/.exec(prompt.text)?.[1];
  const found = typed && (await skill.list()).data.find(({ id, name }) => id === typed || name === typed);
  if (found) prompt.skills = [...(prompt.skills ?? []), { id: found.id }];
}

/** A subagent is a conversation of its own. Only its dialogs concern roam. */
async function withConversation({ session }: Context, id: string, payload: Payload): Promise<object | undefined> {
  const find = (sessionID: string) => session.get({ sessionID }).catch(() => undefined);
  let root = await find(id);
  while (root?.parentID) root = await find(root.parentID);
  const isSubagent = root !== undefined && root.id !== id;
  if (isSubagent && payload.hook_event_name !== 'PermissionRequest') return undefined;
  const model = root?.model && `${root.model.providerID}/${root.model.id}`;
  return { ...payload, session_id: root?.id, agent_id: isSubagent ? id : undefined, model };
}

async function followEvents(context: Context, signal: AbortSignal): Promise<void> {
  for await (const { id, type, data } of context.event.subscribe({ signal })) {
    if (!data || seenEvents.has(id)) continue;
    seenEvents.add(id);
    if (seenEvents.size > MAX_REMEMBERED_EVENTS) seenEvents.delete(seenEvents.values().next().value ?? '');
    gate.noteEvent(type, data);
    const payload = translator.translate(type, data);
    if (payload) void sendHook(withConversation(context, data.sessionID ?? data.form?.sessionID ?? '', payload));
  }
}

export default {
  id: 'roam',
  async setup(context: Context): Promise<() => void> {
    const { options, mcp, permission } = context;
    const server = { type: 'local', command: [MCP_SERVER.command, ...MCP_SERVER.args], codemode: false };
    if (options.allowedTools) await mcp.transform((servers) => servers.set('roam', server));
    // This runs after the user's rules, and not at all for what they deny.
    await permission.hook('evaluate', (request) => {
      request.effect = gate.decide(options, request);
    });

    // A prompt waits for the move, and is refused if the move has failed, so that no turn runs in the old folder.
    moving ??= moveResumedConversation(context);
    moving.catch(() => {});
    await context.session.hook('prompt', async () => moving);
    await context.session.hook('prompt', ({ prompt }) => attachNamedSkill(context, prompt));

    const stopping = new AbortController();
    // If the events stop, roam warns that the agent's hooks are silent.
    followEvents(context, stopping.signal).catch(() => {});
    return () => stopping.abort();
  },
};
