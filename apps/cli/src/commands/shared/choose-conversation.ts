// On a terminal, `roam run --resume` asks which conversation to adopt.

import type { Dispatch } from '@roam/protocol/agents';
import type { SavedConversation, SavedConversations } from '@roam/protocol/conversation';
import { RoamError } from '@roam/protocol/errors';
import { formatLastActive } from '@roam/protocol/session-text';
import { absoluteFolder } from '../../arguments/folder.ts';
import { warn } from '../../output/print.ts';
import { formatTable } from '../../output/table.ts';
import { connect } from '../../server/connect.ts';
import { environmentToSend } from '../../server/environment.ts';
import { clip } from '../../terminal/fit-text.ts';
import { askLine, isYes } from './ask.ts';

const PAGE_LENGTH = 15;

type Choice = Pick<Dispatch, 'resume' | 'agent' | 'cwd' | 'copyChanges' | 'force'>;

async function ask(question: string): Promise<string> {
  const answer = await askLine(question);
  if (answer === undefined) throw new RoamError('refused', 'Nothing was adopted.', 'Run the command again to choose.');
  return answer;
}

function printPage(conversations: SavedConversation[], from: number, here: string | undefined): void {
  const width = process.stdout.columns || 80;
  const rows = conversations
    .slice(from, from + PAGE_LENGTH)
    .map((conversation, index) => [
      `${from + index + 1}`,
      clip(conversation.title, Math.floor(width * 0.45)),
      conversation.agent,
      formatLastActive(conversation, Date.now()),
      conversation.cwd === here ? 'this folder' : conversation.cwd,
    ]);
  process.stderr.write(`${formatTable([['#', 'FIRST PROMPT', 'AGENT', 'ACTIVE', 'FOLDER'], ...rows]).join('\n')}\n`);
}

/** `conversations` begins with those of this folder. */
async function askWhich(conversations: SavedConversation[], here: string | undefined) {
  printPage(conversations, 0, here);
  const latestHere = conversations.find(({ cwd }) => cwd === here);
  for (let shown = PAGE_LENGTH; ; ) {
    const hasMore = shown < conversations.length;
    const ways = ['a number', hasMore && 'm for more', latestHere && "Enter for this folder's latest"];
    const answer = await ask(`Adopt which? [${ways.filter(Boolean).join(', or ')}]`);
    const chosen = answer === '' ? latestHere : conversations[Number(answer) - 1];
    if (chosen) return chosen;
    if (hasMore && answer === 'm') {
      printPage(conversations, shown, here);
      shown += PAGE_LENGTH;
    } else {
      warn(`Give a number from 1 to ${conversations.length}. Ctrl+C cancels.`);
    }
  }
}

/** Asks the user to quit the conversation elsewhere, until they have done so or want it anyway. */
async function waitUntilClosed(chosen: SavedConversation, search: () => Promise<SavedConversations>) {
  let open = chosen.openElsewhere;
  let cause = `It ${open === 'yes' ? 'is' : 'may be'} open elsewhere.`;
  while (open !== 'no') {
    warn(cause);
    if ((await ask('Quit it there and press Enter, or type a to adopt it anyway:')) === 'a') return 'force';
    open = (await search()).conversations.find(({ id }) => id === chosen.id)?.openElsewhere ?? 'no';
    cause = `It ${open === 'yes' ? 'is still' : 'may still be'} open. An agent's background service can keep it for a minute or more.`;
  }
  return 'closed';
}

/** Returns the fields of the dispatch that the user's answers decide. `flags` are those that the command already has. */
export async function chooseConversation(flags: Dispatch): Promise<Choice> {
  const server = connect();
  const body = { agent: flags.agent, env: environmentToSend(server) };
  const search = () => server.api('POST /conversations/search', { body, mayTakeLong: true });
  const { conversations, warnings } = await search();
  for (const warning of warnings) warn(warning);
  if (conversations.length === 0) {
    warn("roam found no conversations to list, so it asks the agent for this folder's latest.");
    return { resume: true };
  }

  const here = server.login ? flags.cwd : absoluteFolder(flags.cwd);
  const hereFirst = conversations.toSorted((a, b) => Number(b.cwd === here) - Number(a.cwd === here));
  const chosen = await askWhich(hereFirst, here);
  const force = flags.force || (await waitUntilClosed(chosen, search)) === 'force';

  const isPlaceDecided = flags.worktree === false || (flags.copyChanges ?? flags.base ?? flags.pr) !== undefined;
  const question = flags.branch
    ? "Copy the folder's uncommitted changes into the new worktree? [y/N]"
    : "Continue in a new worktree, with a copy of the folder's uncommitted changes? [y/N]";
  const copyChanges = chosen.inRepository && !isPlaceDecided ? isYes(await ask(question)) : flags.copyChanges;
  return { resume: chosen.id, agent: chosen.agent, cwd: chosen.cwd, copyChanges, force };
}
