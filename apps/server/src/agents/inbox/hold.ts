// Decides whether a message may be typed now. A "hold" is the reason why it has to wait.

import { matches } from '@roam/agents/profile/schema';
import type { UsageLimit } from '@roam/protocol/agents';
import type { Hold } from '@roam/protocol/schemas';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import type { SessionRecord } from '../../platform/database/records/session.ts';
import type { Observation } from '../state/tracker.ts';

export interface HoldFacts {
  record: Pick<SessionRecord, 'endedAt' | 'stopRequested' | 'dormant'>;
  observation: Pick<Observation, 'agent' | 'profile' | 'detected' | 'screen'> | undefined;
  /** Something was typed since the last turn began, or since the last Ctrl+C. */
  hasTyped: boolean;
  limit: UsageLimit | undefined;
  isRestarting: boolean;
  /** The machine that the agent is moving to. */
  movingTo?: string;
}

const hold = (reason: Hold['reason'], text: string): Hold => ({ reason, text });

const HOW_TO_RELEASE = '`roam mail release` sends it anyway.';

export const BEHIND_A_TURN = hold('turn', 'The message waits for the current turn to end.');
export const PAUSED = hold(
  'paused',
  'The agent was woken too often, so messages from agents and roam are paused until a person approves. See `roam asks`.',
);

export const isFromPerson = ({ sender }: Pick<MessageRecord, 'sender'>) =>
  sender.kind === 'owner' || sender.kind === 'guest';

/** A person may override these holds, because roam could be wrong about them. */
export const isReleasable = ({ reason }: Hold) => ['draft', 'no-input-box', 'usage-limit'].includes(reason);

/** Returns why the message must not be typed now, or undefined if it may be. */
export function findHold(
  { isForAgent, isReleased, isCommand }: Pick<MessageRecord, 'isForAgent' | 'isReleased' | 'isCommand'>,
  { record, observation, hasTyped, limit, isRestarting, movingTo }: HoldFacts,
): Hold | undefined {
  if (movingTo) return hold('moving', `The message waits until the agent has moved to ${movingTo}.`);
  if (record.dormant === 'queued') return hold('starting', 'The agent starts when fewer agents are working.');
  const hasEnded = record.endedAt || record.stopRequested;
  if (record.dormant || (hasEnded && isRestarting)) return hold('starting', 'The agent is about to resume.');
  if (hasEnded) return hold('not-running', 'The session has ended; `roam respawn` starts it again.');
  if (!observation) return isForAgent ? hold('starting', 'The agent is starting.') : undefined;

  const { agent, profile, detected, screen } = observation;
  if (detected.dialog && !detected.isObstacle) return hold('dialog', 'A dialog is open; `roam answer` answers it.');
  if (!agent) return isForAgent ? hold('not-running', 'The agent that ran in this shell has exited.') : undefined;
  if (detected.state === 'working') return BEHIND_A_TURN;
  // While an agent starts, what is typed could be read by a dialog that it has not drawn yet.
  const isStarting = detected.state === 'running' || (profile.input.bracketed_paste && !screen.bracketedPaste);
  if (isStarting) return hold('starting', 'The agent has not shown yet that it is ready.');

  if (isReleased) return undefined;
  // A command such as /model is the way out of a limit on one model.
  if (limit && !(isCommand && limit.model))
    return hold('usage-limit', `The message waits for ${limit.agent}'s usage limit to reset. ${HOW_TO_RELEASE}`);
  // Without a prompt pattern roam cannot see the input box, so any typing may have left a draft there.
  if (profile.input.prompt === undefined) {
    return hasTyped
      ? hold('draft', `Something was typed and not sent; Ctrl+C clears it, or ${HOW_TO_RELEASE}`)
      : undefined;
  }
  if (!detected.box) return hold('no-input-box', `The agent's input box is not on screen. ${HOW_TO_RELEASE}`);
  // While it resumes, Gemini CLI has not loaded its commands yet, and would send a command to the model as a prompt.
  if (isCommand && detected.state === 'idle' && matches(profile.state.screen_resuming, screen.lines.join('\n')))
    return hold('no-input-box', `The agent has not shown yet that it has loaded its commands. ${HOW_TO_RELEASE}`);
  if (detected.box.draft)
    return hold('draft', `There is a draft in the input box. Send or clear it, or ${HOW_TO_RELEASE}`);
  return undefined;
}
