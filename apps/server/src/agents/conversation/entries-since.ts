import { type PastPrompt, PROMPT_START_LENGTH } from '@roam/agents/signals/agent-past';
import type { Entry } from '@roam/protocol/conversation';

/**
 * Prompts are compared by their start, without white space. Agents change white space, and may report more text to a
 * hook than they save, such as the contents of a file that the prompt names.
 */
const normalize = (text: string, length: number) => text.slice(0, length).replace(/\s+/g, '');

/**
 * Returns the transcript's entries from `since` on. An entry's own time is not proof, because an agent that resumes or
 * compacts a conversation may save old turns again, or a summary of them, with the current time. So a turn dated after
 * `since` is shown only if its prompt is among the prompts that hooks have `reported`.
 */
export function entriesSince(entries: Entry[], since: number, reported: Omit<PastPrompt, 'transcript'>[]): Entry[] {
  const unmatchedPrompts = reported
    .filter(({ time }) => time >= since)
    .map(({ text }) => normalize(text, PROMPT_START_LENGTH));
  const isLater = ({ time }: Entry) => Date.parse(time) >= since;

  // Match from the end, because a re-saved old prompt can have the same text as a new one, and comes before it.
  const turns: Entry[][] = [];
  let end = entries.length;
  let isShown = true;
  for (let start = end - 1; start >= 0; start--) {
    const prompt = entries[start];
    if (prompt?.type !== 'prompt') continue;
    const promptStart = normalize(prompt.text, PROMPT_START_LENGTH / 2);
    const index = isLater(prompt) ? unmatchedPrompts.findLastIndex((text) => text.includes(promptStart)) : -1;
    if (index >= 0) unmatchedPrompts.splice(index, 1);
    isShown = index >= 0 || !isLater(prompt);
    if (isShown) turns.push(entries.slice(start, end));
    end = start;
  }
  // The entries before the first prompt end a turn whose start was not read. They are shown only if that first prompt
  // is.
  if (isShown) turns.push(entries.slice(0, end));
  return turns.reverse().flat().filter(isLater);
}
