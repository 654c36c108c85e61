// Translates the events of OpenCode's server into the payloads of roam's hook. roam's plugin uses this.

interface Failure {
  message: string;
  retryAfterMs?: number;
}

/** The fields that roam reads, of all kinds of event together. */
export interface EventData {
  sessionID?: string;
  id?: string;
  inboxID?: string;
  item?: { type: string; payload: { text: string } };
  text?: string;
  name?: string;
  input?: unknown;
  model?: { providerID: string; id: string };
  error?: Failure;
  source?: { id: string };
  metadata?: unknown;
  form?: { sessionID: string };
}

export type Payload = { hook_event_name: string } & Record<string, unknown>;

/** roam reads the time at which a usage limit resets from the error's text. */
function errorText({ message, retryAfterMs }: Failure): string {
  return retryAfterMs ? `${message} Try again in ${Math.ceil(retryAfterMs / 60_000)} minutes.` : message;
}

/** OpenCode spreads what a hook needs over several events, so this remembers the earlier ones. */
export class EventTranslator {
  private readonly prompts = new Map<string | undefined, string>();
  private readonly calls = new Map<string | undefined, { tool_name?: string; tool_input?: unknown }>();
  private readonly replies = new Map<string | undefined, string | undefined>();

  /** Returns undefined for an event that roam's hook need not hear of. */
  translate(type: string, data: EventData): Payload | undefined {
    const { prompts, calls, replies } = this;
    const hook = (name: string, fields?: object) => ({ hook_event_name: name, ...fields });
    switch (type) {
      case 'session.created':
        return hook('SessionStart', { source: 'startup' });
      case 'session.inbox.enqueued':
        if (data.item?.type === 'user') prompts.set(data.inboxID, data.item.payload.text);
        return undefined;
      case 'session.inbox.delivered': {
        const prompt = prompts.get(data.inboxID);
        return prompts.delete(data.inboxID) ? hook('UserPromptSubmit', { prompt }) : undefined;
      }
      case 'session.execution.started':
      case 'session.text.ended':
        replies.set(data.sessionID, data.text);
        return undefined;
      case 'session.tool.input.started':
        calls.set(data.id, { tool_name: data.name });
        return undefined;
      case 'session.tool.called':
        calls.set(data.id, { ...calls.get(data.id), tool_input: data.input });
        return hook('PreToolUse', calls.get(data.id));
      case 'session.tool.success':
      case 'session.tool.failed': {
        const call = calls.get(data.id);
        calls.delete(data.id);
        return hook('PostToolUse', call);
      }
      case 'permission.asked':
        return hook('PermissionRequest', { ...calls.get(data.source?.id), metadata: data.metadata });
      case 'form.created':
        return hook('PermissionRequest', { form: data.form });
      case 'session.execution.succeeded':
        return hook('Stop', { last_assistant_message: replies.get(data.sessionID) });
      case 'session.execution.failed':
        return hook('StopFailure', { last_assistant_message: data.error && errorText(data.error) });
      case 'session.execution.interrupted':
        return hook('Interrupt');
      default:
        return undefined;
    }
  }
}
