import type { Hook } from './hook-payload.ts';

/** How much of a prompt is kept: enough to find the prompt in a transcript, and all that naming a session looks at. */
export const PROMPT_START_LENGTH = 500;

export interface PastPrompt {
  time: number;
  /** The first `PROMPT_START_LENGTH` characters. */
  text: string;
  transcript: string | undefined;
}

/** What agents have done in a session, over all of its runs. Share links use this to decide what a guest may see. */
export class AgentPast {
  firstTurnAt: number | undefined;
  /** Someone started an agent from a shell in the session, and not through roam. */
  hadAgentByHand = false;
  /** A hook reported the start of a new conversation. */
  beganConversation = false;
  /** A hook reported that a conversation was resumed which did not begin in this session. */
  resumedOtherConversation = false;
  /** The prompts that hooks reported, oldest first. */
  readonly prompts: PastPrompt[] = [];

  private readonly conversations = new Set<string | undefined>();

  applyHook({ moment: kind, conversation, isResumed, subagent, text = '', transcript }: Hook, time: number): void {
    if (subagent) return;
    if (kind === 'start' && !this.conversations.has(conversation)) {
      if (isResumed) this.resumedOtherConversation = true;
      else this.beganConversation = true;
    }
    this.conversations.add(conversation);
    if (kind === 'prompt') this.prompts.push({ time, text: text.slice(0, PROMPT_START_LENGTH), transcript });
  }
}
