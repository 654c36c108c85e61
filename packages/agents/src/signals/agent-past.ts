import * as z from 'zod';
import type { Hook } from './hook-payload.ts';

/** How much of a prompt is kept: enough to find the prompt in a transcript, and all that naming a session looks at. */
export const PROMPT_START_LENGTH = 500;

/** Only this many prompts and conversations are remembered, so that a long session costs no more than a short one. */
export const MAX_PAST_PROMPTS = 100;
const MAX_CONVERSATIONS = 1000;

const pastPromptSchema = z.object({
  time: z.number(),
  /** The first `PROMPT_START_LENGTH` characters. */
  text: z.string(),
});
export type PastPrompt = z.infer<typeof pastPromptSchema>;

/** The stored form. It outlives the events that it was made from, so later versions of roam must be able to read it. */
export const savedPastSchema = z.object({
  firstTurnAt: z.number().optional(),
  hadAgentByHand: z.boolean(),
  beganConversation: z.boolean(),
  resumedOtherConversation: z.boolean(),
  hasGap: z.boolean(),
  prompts: z.array(pastPromptSchema),
  promptsMissingFrom: z.number().optional(),
  conversations: z.array(z.string().nullable()),
});
export type SavedPast = z.infer<typeof savedPastSchema>;

/** What agents have done in a session, over all of its runs. Share links use this to decide what a guest may see. */
export class AgentPast {
  firstTurnAt: number | undefined;
  /** Someone started an agent from a shell in the session, and not through roam. */
  hadAgentByHand = false;
  /** A hook reported the start of a new conversation. */
  beganConversation = false;
  /** A hook reported that a conversation was resumed which did not begin in this session. */
  resumedOtherConversation = false;
  /** Some events were lost before roam read them. Anything may have happened in those. */
  hasGap = false;
  /** The first prompts that hooks reported. The session may be named after one of them. */
  prompts: PastPrompt[] = [];

  /** The start of the first gap in which one of the first prompts may have been lost. */
  private promptsMissingFrom: number | undefined;
  private conversations = new Set<string | null>();

  /** Whether `prompts` lacks none of the first prompts that were reported up to this time. */
  knowsFirstPromptsUntil(time: number): boolean {
    return this.promptsMissingFrom === undefined || time < this.promptsMissingFrom;
  }

  applyHook({ moment: kind, conversation: id, isResumed, subagent, text = '' }: Hook, time: number): void {
    if (subagent) return;
    const conversation = id ?? null;
    const hasRoom = this.conversations.size < MAX_CONVERSATIONS;
    if (kind === 'start' && !this.conversations.has(conversation)) {
      if (isResumed) this.resumedOtherConversation = true;
      else if (hasRoom) this.beganConversation = true;
    }
    if (hasRoom) this.conversations.add(conversation);
    if (kind === 'prompt' && this.prompts.length < MAX_PAST_PROMPTS)
      this.prompts.push({ time, text: text.slice(0, PROMPT_START_LENGTH) });
  }

  /** `time` is that of the last event before the gap, or 0. */
  noteGap(time: number): void {
    this.hasGap = true;
    if (this.prompts.length < MAX_PAST_PROMPTS)
      this.promptsMissingFrom = Math.min(this.promptsMissingFrom ?? time, time);
  }

  save(): SavedPast {
    return { ...this, promptsMissingFrom: this.promptsMissingFrom, conversations: [...this.conversations] };
  }

  restore(saved: SavedPast): void {
    Object.assign(this, saved, { conversations: new Set(saved.conversations) });
  }
}
