import { type PastPrompt, PROMPT_START_LENGTH } from '@roam/agents/agent-past';
import type { Entry } from '@roam/protocol/conversation';

/** Agents change a prompt's white space, and may give their hooks more than they save, such as a file that it names. */
const squeezed = (text: string, length: number) => text.slice(0, length).replace(/\s+/g, '');

/**
 * The entries of a transcript that are from `since` on. Their own times do not prove that, because an agent that
 * resumes or compacts a conversation may write it again, or a summary of it, under the present time. So a turn that is
 * dated after `since` counts only if a hook reported its prompt. `reported` are the prompts that hooks have reported.
 */
export function entriesSince(entries: Entry[], since: number, reported: Omit<PastPrompt, 'transcript'>[]): Entry[] {
  const unclaimed = reported.filter(({ time }) => time >= since).map(({ text }) => squeezed(text, PROMPT_START_LENGTH));
  const isLater = ({ time }: Entry) => Date.parse(time) >= since;

  // From the end, since a copy of an earlier prompt can have the same words as a new one.
  const turns: Entry[][] = [];
  let end = entries.length;
  let isShown = true;
  for (let start = end - 1; start >= 0; start--) {
    const prompt = entries[start];
    if (prompt?.type !== 'prompt') continue;
    const words = squeezed(prompt.text, PROMPT_START_LENGTH / 2);
    const index = isLater(prompt) ? unclaimed.findLastIndex((text) => text.includes(words)) : -1;
    if (index >= 0) unclaimed.splice(index, 1);
    isShown = index >= 0 || !isLater(prompt);
    if (isShown) turns.push(entries.slice(start, end));
    end = start;
  }
  // What comes before the first prompt is the end of a turn whose start was not read. It is judged as that prompt was.
  if (isShown) turns.push(entries.slice(0, end));
  return turns.reverse().flat().filter(isLater);
}
