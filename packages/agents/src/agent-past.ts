import type { Hook } from './hook-payload.ts';

/** Enough of a prompt to find it again in a transcript, and all that a session's name can be made from. */
export const PROMPT_START_LENGTH = 500;

export interface PastPrompt {
  time: number;
  /** The prompt's start. */
  text: string;
  transcript: string | undefined;
}

/** What agents have done in a session, over all of its runs. It decides what a share link may show. */
export class AgentPast {
  firstTurnAt: number | undefined;
  /** Someone has started an agent by hand, in a shell. */
  hadAgentByHand = false;
  /** A hook has told of a new conversation. */
  beganConversation = false;
  /** A hook has told of resuming a conversation that did not begin in this session. */
  resumedOtherConversation = false;
  /** The prompts that hooks have told of, oldest first. */
  readonly prompts: PastPrompt[] = [];

  private readonly conversations = new Set<string | undefined>();

  takeHook({ moment, conversation, isResumed, text = '', transcript }: Hook, time: number): void {
    if (moment === 'start' && !this.conversations.has(conversation)) {
      if (isResumed) this.resumedOtherConversation = true;
      else this.beganConversation = true;
    }
    this.conversations.add(conversation);
    if (moment === 'prompt') this.prompts.push({ time, text: text.slice(0, PROMPT_START_LENGTH), transcript });
  }
}
