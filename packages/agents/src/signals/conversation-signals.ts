import { findAdapter } from '../adapters/find-adapter.ts';
import type { Profile } from '../profile/schema.ts';
import type { Hook } from './hook-payload.ts';

/** What an agent's hooks and titles say about its conversation: which one it is, and how it is set up. */
export class ConversationSignals {
  /** `isStarted` means that the agent has saved something that it could resume. */
  current: { id: string; isStarted: boolean } | undefined;
  /** Set if the user has switched conversations and no hook has named the new one: the start of its id, or ''. */
  switchedTo: string | undefined;
  /** The model that a hook last reported. */
  model: string | undefined;
  /** The path of the file in which the agent saves the conversation. */
  transcript: string | undefined;
  /** The permission mode that a hook last reported, in the CLI's own terms. */
  permissionMode: string | undefined;

  private readonly profile: Profile;

  constructor(profile: Profile) {
    this.profile = profile;
  }

  save(): object {
    return { ...this, profile: undefined };
  }

  applyHook({ moment, conversation: id, ...hook }: Hook): void {
    if (hook.subagent) return;
    if (id !== undefined && id !== this.current?.id) this.current = { id, isStarted: hook.isResumed };
    if (id !== undefined && (moment === 'start' || moment === 'prompt')) this.switchedTo = undefined;
    if (hook.isConversationLeft) this.switchedTo = '';
    if (this.current && moment && moment !== 'start') this.current.isStarted = true;
    this.transcript = hook.transcript ?? this.transcript;
    this.permissionMode = hook.permissionMode ?? this.permissionMode;
    this.model = hook.model ?? this.model;
  }

  applyTitle(title: string, previousTitle: string): void {
    const idStart = findAdapter(this.profile)?.hooks.conversationInTitle?.(title, previousTitle);
    if (idStart !== undefined) this.switchedTo = idStart && this.current?.id.startsWith(idStart) ? undefined : idStart;
  }

  /**
   * A program with its own hooks may not report prompts, so any turn counts as saved. The built-in CLIs have a hook for
   * each prompt, and they also report `working` for commands that save nothing.
   */
  noteTurn(): void {
    if (this.current && this.profile.hooks === 'own') this.current.isStarted = true;
  }
}
