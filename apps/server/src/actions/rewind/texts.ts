// What a rewind tells the user and the agent.

import { quoted } from '@roam/agents/message-text';
import { oneLine } from '@roam/agents/state/summary';
import type { Changes } from '@roam/protocol/repos';
import { namePaths } from '@roam/protocol/turn-text';
import type { RewindPreview } from '@roam/protocol/turns';
import { pluralize } from '@roam/protocol/work-text';
import type { SessionAgent } from '../../agents/session-agent.ts';
import type { HeadPlan } from '../../code/turns/plan-head.ts';
import type { TurnRecord } from '../../platform/database/records/turn.ts';
import { shortenList } from '../../platform/shorten-list.ts';

const CONVERSATION_NOTES = {
  cut: 'The conversation goes back too. The agent restarts for that, which ends the commands that it left running.',
  told: "This agent's conversation cannot be cut, so it still holds the later turns. The agent is told what was undone.",
  kept: undefined,
};

const pointText = (turn: number, isUndo: boolean) => {
  if (isUndo) return 'how it was before the last rewind';
  return turn === 0 ? 'the start' : `the end of turn ${turn}`;
};

export const leftAloneNote = (paths: string[]) =>
  paths.length > 0 ? [`Left as they are, since no checkpoint holds them: ${namePaths(paths)}.`] : [];

/** An undo cannot itself be undone, so this is the way to an edit that no turn holds. */
export const earlierFilesNote = (checkpoint: string) =>
  `To read a file as it was before this undo, run \`git show ${checkpoint.slice(0, 12)}:files/PATH\`.`;

/** The notes fit both a preview and a result. */
export function rewindNotes(conversation: RewindPreview['conversation'], { reason, otherBranch }: HeadPlan): string[] {
  return [
    CONVERSATION_NOTES[conversation],
    otherBranch && `The branch ${otherBranch.ref.replace('refs/heads/', '')} is checked out again.`,
    reason && `${reason}, so no branch moves. The earlier files come back as uncommitted changes.`,
    'Ignored files are not undone, and neither is anything outside the folder, such as a push or a change to a database.',
  ].filter((note) => note !== undefined);
}

export function rewindSummary(name: string, turn: number, isUndo: boolean, { counts }: Changes): string {
  const commits = counts.commits > 0 ? `, and ${pluralize(counts.commits, 'commit')} left the branch` : '';
  return `"${name}" is back to ${pointText(turn, isUndo)}: ${pluralize(counts.files, 'file')} changed${commits}.`;
}

const NOTICE_START = 'The user has put the files in your folder back to an earlier state.';

/** The agent's reply to an earlier notice is a turn too, but the user did not ask for it. */
const isRequest = ({ prompt }: TurnRecord) => !prompt?.startsWith(NOTICE_START);

/**
 * The message for an agent whose conversation still holds the turns that were undone. The guests of a link without
 * history will read it too. So if there is such a link, it quotes nothing from earlier turns.
 */
export function agentNotice(
  { undone, restored }: { undone: TurnRecord[]; restored: TurnRecord[] },
  { files }: Changes,
  hasLimitedGuests: boolean,
): string {
  const section = (heading: string, lines: string[]) =>
    lines.length > 0 ? [heading, ...shortenList(lines).map(quoted)] : [];
  const promptsOf = (turns: TurnRecord[]) =>
    turns.filter(isRequest).map(({ number, prompt }) => oneLine(prompt ?? `turn ${number}`));
  const count = ({ length }: TurnRecord[], fate: string) =>
    length > 0 ? [`Your work on ${pluralize(length, 'request')} ${fate}.`] : [];
  const details = hasLimitedGuests
    ? [
        ...count(undone, 'was undone, counting back from the latest'),
        ...count(restored, 'is back'),
        '`git status` shows how things stand.',
      ]
    : [
        ...section('Your work on these requests was undone:', promptsOf(undone)),
        ...section('Your work on these requests is back:', promptsOf(restored)),
        ...section(
          'These files have changed:',
          files.map(({ status, path }) => `${status}: ${path}`),
        ),
      ];
  return [
    NOTICE_START,
    ...details,
    'Do not redo that work, and change nothing now. Reply in one line, and read a file again before you next edit it.',
  ].join('\n');
}

/**
 * A fork learns in its first turn that it has moved. Without that turn, it would go by the paths in its source's folder.
 * Its own folder may be named after a prompt, which the guests of a link without history must not read.
 */
export function forkNotice({ session }: SessionAgent, handOver: string, hasLimitedGuests: boolean): string {
  const folder = hasLimitedGuests ? 'a folder of your own, which `pwd` prints' : session.record.cwd;
  return [
    `You are a fork of another agent, and now work in ${folder}. Use the paths in that folder.`,
    "The paths in this conversation so far are in the other agent's folder. Leave that one alone.",
    ...(handOver ? [`\n${handOver}\n`] : []),
    'Change nothing now. Reply in one line, and wait for your next task.',
  ].join('\n');
}
