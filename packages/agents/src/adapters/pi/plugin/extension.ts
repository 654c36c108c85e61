// roam's extension for pi, which runs in pi's process. It reports pi's events to roam's hook, gives pi roam's tools, and
// asks before each tool call that the agent's permission mode does not allow.

import { existsSync, readFileSync } from 'node:fs';
import { createHookSender } from '../../../adapter-api/hook-sender.ts';
import { MCP_SERVER, TOOL_TIMEOUT_SECONDS } from '../../../adapter-api/mcp-server.ts';
import { decide, type Settings, type ToolCall } from '../permission-gate.ts';

interface Message {
  role: string;
  content: string | { type: string; text?: string }[];
  stopReason?: string;
  errorMessage?: string;
}

interface Context {
  mode: string;
  cwd: string;
  hasUI: boolean;
  signal?: AbortSignal;
  model?: { provider: string; id: string };
  sessionManager: { getSessionId(): string; getSessionFile(): string | undefined };
  ui: { confirm(title: string, message: string, options: { signal?: AbortSignal }): Promise<boolean> };
}

interface Events {
  session_start: { reason: string };
  session_shutdown: { reason: string };
  model_select: object;
  message_end: { message: Message };
  tool_call: ToolCall & { toolCallId: string };
  tool_execution_end: { toolName: string; toolCallId: string };
  agent_settled: { aborted: boolean };
  ui_prompt_start: object;
}

/** The part of pi's extension API that roam uses. */
interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  registerMcpServer(name: string, server: object): void;
  getAllTools(): { name: string; sourceInfo: { source: string } }[];
}

const SETTINGS_FILE = new URL('settings.json', import.meta.url);

const textOf = (content: Message['content'] = '') =>
  typeof content === 'string'
    ? content
    : content.flatMap(({ type, text = '' }) => (type === 'text' ? text : [])).join('\n');

/** Control characters could hide a part of what is being approved. */
function describeCall({ toolName, input }: ToolCall): string {
  const target =
    toolName === 'bash'
      ? input.command
      : toolName === 'edit' || toolName === 'write'
        ? input.path
        : JSON.stringify(input);
  return `${target}`.replaceAll('\t', '  ').replace(/[\x00-\x09\x0b-\x1f\x7f-\x9f]/g, '\ufffd');
}

export default function roamExtension(pi: Pi): void {
  const settings: Settings = JSON.parse(readFileSync(SETTINGS_FILE, 'utf8'));
  if (settings.allowedTools)
    pi.registerMcpServer('roam', { ...MCP_SERVER, exposure: 'direct', timeout: TOOL_TIMEOUT_SECONDS });

  const sendHook = createHookSender('pi');
  function report({ mode, cwd, model, sessionManager }: Context, name: string, fields?: object) {
    if (mode !== 'tui') return undefined;
    return sendHook({
      hook_event_name: name,
      session_id: sessionManager.getSessionId(),
      transcript_path: sessionManager.getSessionFile(),
      cwd,
      model: model && `${model.provider}/${model.id}`,
      permission_mode: settings.mode,
      ...fields,
    });
  }

  const openCalls = new Map<string, object>();
  let lastDialog: Promise<unknown> = Promise.resolve();
  let isAsking = false;
  let reply: Message | undefined;

  /** A script's parallel calls arrive together, and pi would stack their dialogs. So they are asked one at a time. */
  function ask(call: Events['tool_call'], context: Context): Promise<boolean> {
    const { signal, ui } = context;
    const answer = lastDialog.then(async () => {
      if (signal?.aborted) return false;
      await report(context, 'PermissionRequest', openCalls.get(call.toolCallId));
      isAsking = true;
      return ui.confirm(`Allow ${call.toolName}?`, describeCall(call), { signal }).finally(() => {
        isAsking = false;
      });
    });
    lastDialog = answer.catch(() => {});
    return answer;
  }

  pi.on('tool_call', async (call, context) => {
    openCalls.set(call.toolCallId, { tool_name: call.toolName, tool_input: call.input });
    await report(context, 'PreToolUse', openCalls.get(call.toolCallId));
    // Another extension can replace a built-in tool under the same name.
    const isBuiltIn = pi.getAllTools().find(({ name }) => name === call.toolName)?.sourceInfo.source === 'builtin';
    const decision = decide(settings, call, { isBuiltIn, cwd: context.cwd });
    if (decision === 'allow') return undefined;
    if (decision === 'block' || !context.hasUI)
      return { block: true, reason: `${call.toolName} is not allowed in the mode "${settings.mode}".` };
    return (await ask(call, context)) ? undefined : { block: true, reason: 'The user denied this tool call.' };
  });
  pi.on('tool_execution_end', ({ toolCallId }, context) => {
    const call = openCalls.get(toolCallId);
    openCalls.delete(toolCallId);
    void report(context, 'PostToolUse', call);
  });

  pi.on('session_start', (_, context) => {
    // pi calls every launch a start-up, also one that resumes a conversation.
    const isSaved = existsSync(context.sessionManager.getSessionFile() ?? '');
    return report(context, 'SessionStart', { source: isSaved ? 'resume' : 'startup' });
  });
  pi.on('model_select', (_, context) => report(context, 'PostModelSwitch'));
  pi.on('message_end', async ({ message }, context) => {
    if (message.role === 'assistant') reply = message;
    if (message.role === 'user') await report(context, 'UserPromptSubmit', { prompt: textOf(message.content) });
  });
  pi.on('agent_settled', async ({ aborted }, context) => {
    const last = reply;
    reply = undefined;
    if (aborted) await report(context, 'Interrupt');
    else if (last?.stopReason === 'error')
      await report(context, 'StopFailure', { last_assistant_message: last.errorMessage });
    else await report(context, 'Stop', { last_assistant_message: textOf(last?.content) });
  });
  // pi sends no status report for a dialog that another extension draws by itself.
  pi.on('ui_prompt_start', (_, context) => void (isAsking || report(context, 'PermissionRequest')));
  pi.on('session_shutdown', ({ reason }) => {
    // pi is about to load this extension again. If it could not, it would go on without asking for anything.
    if (reason !== 'quit' && ![new URL(import.meta.url), SETTINGS_FILE].every(existsSync)) process.exit(1);
  });
}
