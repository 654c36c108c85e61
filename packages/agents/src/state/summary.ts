// The short texts that stand for a session in a list: its one-line summary and its name.

import type { AgentSignals } from '../signals/agent-signals.ts';
import type { DetectedState } from './detected-state.ts';

const MAX_SUMMARY_LENGTH = 160;

/** The summary of an idle agent that has nothing to show. */
export const READY = 'Ready';

/** Like `truncateLine`, but also removes Markdown headings, bold markers and code fences. */
export const oneLine = (text: string) =>
  clipped(text.slice(0, 4 * MAX_SUMMARY_LENGTH).replace(/^#+ |\*\*|```\w*/gm, ''));

/** Returns the start of any text as one short line, with no control characters. */
export function clipped(text: string): string {
  const words = text.replace(/[\s\x00-\x1f\x7f-\x9f]+/g, ' ').slice(0, 4 * MAX_SUMMARY_LENGTH);
  const characters = [...words.trim()];
  if (characters.length <= MAX_SUMMARY_LENGTH) return characters.join('');
  return `${characters.slice(0, MAX_SUMMARY_LENGTH - 1).join('')}…`;
}

/**
 * Says in one line what the agent is doing, needs or has produced, in its own words where possible. `lastMessage` is
 * the last message that roam sent it, for an agent whose hooks do not report prompts.
 */
export function plainSummary(signals: AgentSignals, detected: DetectedState, lastMessage: string | undefined): string {
  return oneLine(chooseSummaryText(signals, detected, signals.turn?.prompt ?? lastMessage));
}

function chooseSummaryText(
  { turn, phase, isSettingUp }: AgentSignals,
  { state, dialog, words: agentText }: DetectedState,
  prompt: string | undefined,
): string {
  switch (state) {
    case 'running':
      return isSettingUp ? 'Setting up its worktree' : 'Starting';
    case 'working':
      return phase?.message ?? turn?.tool ?? prompt ?? 'Working';
    case 'needs-input':
      return agentText ?? (dialog?.text || 'Needs input');
    case 'completed':
      return turn?.reply ?? agentText ?? (prompt ? `Finished: ${prompt}` : 'Finished');
    case 'failed':
      return agentText ?? 'The turn ended with an error';
    case 'idle':
      return agentText ?? turn?.reply ?? (prompt && turn?.outcome === 'interrupted' ? `Interrupted: ${prompt}` : READY);
  }
}

const MAX_NAME_WORDS = 4;
const MAX_WORD_LENGTH = 20;
const FILLER_WORD =
  /^(a|an|the|please|can|could|would|you|i|we|to|of|in|on|for|with|from|and|this|that|it|is|my|our|me)$/;

/** Makes a session name from a prompt, such as `fix-flaky-login-test`. The name needs no quotes in a shell. */
export function nameFrom(prompt: string): string | undefined {
  const words =
    prompt
      .slice(0, 500)
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const meaningful = words.filter((word) => !FILLER_WORD.test(word));
  const chosen = (meaningful.length > 0 ? meaningful : words).slice(0, MAX_NAME_WORDS);
  return chosen.map((word) => [...word].slice(0, MAX_WORD_LENGTH).join('')).join('-') || undefined;
}
