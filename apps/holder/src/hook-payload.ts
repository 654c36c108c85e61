// The event log has no size cap, so a hook's payload is cut down before it is stored.

import { MAX_REQUEST_TEXT } from '@roam/protocol/limits';

/** The output of tools, and whole files. */
const UNUSED_FIELDS = new Set([
  'tool_response',
  'tool_result',
  'permission_suggestions',
  'originalContent',
  'newContent',
]);

/** What an edit writes to a file. It is kept only in a request for permission, since a person has to see it there. */
const EDIT_FIELDS = new Set(['content', 'old_string', 'new_string', 'edits']);
const REQUEST_EVENTS = /^(permissionRequest|Notification)$/i;

const MAX_TEXT_LENGTH = 2000;

/** These fields get a higher limit, because a person reads them: replies, commands, and what Copilot CLI asks about. */
const LONG_FIELDS = new Set([
  'last_assistant_message',
  'prompt_response',
  'command',
  'shellLine',
  'summary',
  'message',
]);
const MAX_LONG_TEXT_LENGTH = 20_000;

/** A holder takes at most 1 MiB, and a character can take three bytes. */
const MAX_REQUEST_LENGTH = 300_000;

const cut = (text: string, limit: number) =>
  text.length > limit ? `${text.slice(0, limit)}… [${text.length - limit} more characters]` : text;

function shortField(key: string, value: unknown): unknown {
  if (UNUSED_FIELDS.has(key) || EDIT_FIELDS.has(key)) return undefined;
  return typeof value === 'string' ? cut(value, LONG_FIELDS.has(key) ? MAX_LONG_TEXT_LENGTH : MAX_TEXT_LENGTH) : value;
}

/** The fields that name a call are cut as in its other hooks, so that roam can tell that they are about the same call. */
function requestField(key: string, value: unknown): unknown {
  if (UNUSED_FIELDS.has(key) || key === 'prompt' || key === 'description') return shortField(key, value);
  return typeof value === 'string' ? cut(value, MAX_REQUEST_TEXT) : value;
}

export function shortenPayload(payload: Record<string, unknown>): string {
  const isRequest = REQUEST_EVENTS.test(`${payload.hook_event_name ?? payload.hookName}`);
  const whole = isRequest ? JSON.stringify(payload, requestField) : undefined;
  return whole && whole.length <= MAX_REQUEST_LENGTH ? whole : JSON.stringify(payload, shortField);
}
