import { matches } from '@roam/agents/profile/schema';
import type { UsageLimit } from '@roam/protocol/agents';
import type { Hold } from '@roam/protocol/schemas';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import type { SessionRecord } from '../../platform/database/records/session.ts';
import type { View } from '../state/tracker.ts';

export interface Situation {
  record: Pick<SessionRecord, 'endedAt' | 'stopRequested' | 'dormant'>;
  view: Pick<View, 'agent' | 'profile' | 'verdict' | 'screen'> | undefined;
  /** Something was typed since the last turn began or Ctrl+C. */
  hasTyped: boolean;
  limit: UsageLimit | undefined;
}

const hold = (reason: Hold['reason'], text: string): Hold => ({ reason, text });
const RELEASE = '`roam mail release` sends it anyway.';

export const BEHIND_A_TURN = hold('turn', 'It waits for the present turn to end.');

export const PAUSED = hold(
  'paused',
  'It was woken too often, so mail from agents and roam waits for a person; `roam asks` has the question.',
);

export const isFromPerson = ({ sender }: Pick<MessageRecord, 'sender'>) =>
  sender.kind === 'owner' || sender.kind === 'guest';

/** The holds that are roam's doubts, which a person may overrule. */
export const isReleasable = ({ reason }: Hold) => ['draft', 'no-input-box', 'usage-limit'].includes(reason);

/** Why a message must not be typed now. */
export function holdOn(
  { isForAgent, isReleased, isCommand }: Pick<MessageRecord, 'isForAgent' | 'isReleased' | 'isCommand'>,
  { record, view, hasTyped, limit }: Situation,
): Hold | undefined {
  if (record.dormant === 'queued') return hold('starting', 'The agent starts when fewer are working.');
  if (record.dormant) return hold('starting', 'The agent is about to resume.');
  if (record.endedAt || record.stopRequested)
    return hold('not-running', 'The session has ended; `roam respawn` starts it again.');
  if (!view) return isForAgent ? hold('starting', 'The agent is starting.') : undefined;

  const { agent, profile, verdict, screen } = view;
  if (verdict.dialog) return hold('dialog', 'A dialog is open; `roam answer` answers it.');
  if (!agent) return isForAgent ? hold('not-running', 'The agent has left this shell.') : undefined;
  if (verdict.state === 'working') return BEHIND_A_TURN;
  // What is typed now could be read by a dialog that has yet to be drawn.
  const isStarting = verdict.state === 'running' || (profile.input.bracketed_paste && !screen.bracketedPaste);
  if (isStarting) return hold('starting', 'The agent has not shown yet that it is ready.');
  if (isReleased) return undefined;

  if (limit) return hold('usage-limit', `It waits for ${limit.agent}'s usage limit to reset. ${RELEASE}`);
  if (profile.input.prompt === undefined) {
    return hasTyped ? hold('draft', `Something was typed and not sent; Ctrl+C clears it, or ${RELEASE}`) : undefined;
  }
  if (!verdict.box) return hold('no-input-box', `The agent's input box is not on screen. ${RELEASE}`);
  // Gemini CLI queues a prompt that comes this early, but takes a command that it has not loaded yet for a prompt.
  if (isCommand && verdict.state === 'idle' && matches(profile.state.screen_resuming, screen.lines.join('\n')))
    return hold('no-input-box', `The agent has not shown yet that it has loaded its commands. ${RELEASE}`);
  return verdict.box.draft
    ? hold('draft', `There is a draft in the input box. Send or clear it, or ${RELEASE}`)
    : undefined;
}
