import * as z from 'zod';
import type { HookSupport } from '../../adapter-api/adapter.ts';
import { COMMON_HOOK_EVENTS, type HookKind, type HookPayload } from '../../adapter-api/hooks.ts';
import { questionsSchema, type Request, withTextOption } from '../../adapter-api/request.ts';

export const EVENTS = new Map<string, HookKind>([...COMMON_HOOK_EVENTS, ['Interrupt', 'interrupt']]);

const patchSchema = z.object({ command: z.string().startsWith('*** Begin Patch') });

/** Codex cuts the id in its title short. The thread's name comes before it, and may contain any other id. */
const CONVERSATION_ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]+/g;

/** Turns Codex's own patch format into one that reads like a unified diff. */
function patchRequest(patch: string): Request {
  const diff = patch
    .replace(/^\*\*\* (Begin Patch|End Patch|End of File)\n?/gm, '')
    .replace(/^\*\*\* (Add|Update) File: (.*)\n(?!@@|\*\*\*)/gm, '$&@@\n')
    .replace(/^\*\*\* /gm, '');
  return { type: 'diff', path: /^\*\*\* \w+ File: (.*)/m.exec(patch)?.[1] ?? '', diff };
}

function readRequest(
  { tool_name: tool, tool_input: input }: HookPayload,
  kind: HookKind | undefined,
): Request | undefined {
  const patch = kind === 'ask' && tool === 'apply_patch' ? patchSchema.safeParse(input).data : undefined;
  if (patch) return patchRequest(patch.command);
  const form = kind === 'tool' && tool === 'request_user_input' ? questionsSchema.safeParse(input).data : undefined;
  const questions = form?.questions.map(({ question, options }) =>
    withTextOption({ text: question, options }, 'None of the above'),
  );
  return questions && { type: 'questions', questions };
}

export const hooks: HookSupport = {
  interpret(payload) {
    const kind = EVENTS.get(payload.hook_event_name);
    return { kind, request: readRequest(payload, kind) };
  },
  conversationInTitle: (title) => title.match(CONVERSATION_ID)?.at(-1),
};
