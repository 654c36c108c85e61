import type { AgentSignals } from './agent-signals.ts';
import type { DetectedState } from './detect-state.ts';

const MAX_SUMMARY_LENGTH = 160;

/** Prose as one short line, with no Markdown emphasis. */
export const oneLine = (text: string) =>
  clipped(text.slice(0, 4 * MAX_SUMMARY_LENGTH).replace(/^#+ |\*\*|```\w*/gm, ''));

/** The start of any text, as one line with no control characters. */
export function clipped(text: string): string {
  const words = text.replace(/[\s\x00-\x1f\x7f-\x9f]+/g, ' ').slice(0, 4 * MAX_SUMMARY_LENGTH);
  const characters = [...words.trim()];
  if (characters.length <= MAX_SUMMARY_LENGTH) return characters.join('');
  return `${characters.slice(0, MAX_SUMMARY_LENGTH - 1).join('')}…`;
}

/** What the agent is doing, needs or produced, in its own words. `task` is the last message that it was given. */
export function plainSummary(
  { turn, phase, isInTurn, isSettingUp }: AgentSignals,
  verdict: DetectedState,
  task: string | undefined,
): string {
  const { state, dialog, words } = verdict;
  const prompt = turn?.prompt ?? task;
  const lines = {
    running: isSettingUp ? 'Setting up its worktree' : 'Starting',
    working: phase?.message ?? turn?.tool ?? prompt ?? 'Working',
    'needs-input':
      words ??
      (dialog?.kind === 'permission' && isInTurn && turn?.tool
        ? `approve ${turn.tool}`
        : dialog?.text || 'Needs input'),
    completed: turn?.reply ?? words ?? (prompt ? `Finished: ${prompt}` : 'Finished'),
    failed: words ?? 'Its turn ended with an error',
    idle: words ?? turn?.reply ?? (prompt && turn?.outcome === 'interrupted' ? `Interrupted: ${prompt}` : 'Ready'),
  };
  return oneLine(lines[state]);
}

const MAX_NAME_WORDS = 4;
const MAX_WORD_LENGTH = 20;
const FILLER = /^(a|an|the|please|can|could|would|you|i|we|to|of|in|on|for|with|from|and|this|that|it|is|my|our|me)$/;

/** A name that needs no quotes in a shell, such as `fix-flaky-login-test`. */
export function nameFrom(prompt: string): string | undefined {
  const words =
    prompt
      .slice(0, 500)
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const telling = words.filter((word) => !FILLER.test(word));
  const chosen = (telling.length > 0 ? telling : words).slice(0, MAX_NAME_WORDS);
  return chosen.map((word) => [...word].slice(0, MAX_WORD_LENGTH).join('')).join('-') || undefined;
}
