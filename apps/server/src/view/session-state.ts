// The one place that decides a session's state. The first row of this table that applies wins.
//
//   When                                                         State
//   1. A go-ahead question is open, and the agent has no dialog  needs-input
//   2. A usage limit holds the agent's turn or its message       waiting
//   3. The agent is resting, and a system notice is on its way   waiting
//   4. The agent is resting, and its background process runs     waiting
//   5. The agent is queued, or will resume after a reboot        waiting
//   6. roam stopped the agent because it was idle                its last state
//   7. The program has ended                                     stopped, completed or failed
//   8. The program has not been observed yet                     running
//   9. Otherwise                                                 what `detectState` read from its events and screen
//
// Rows 1, 3 and 4 apply only while the agent is alive or dormant. "Resting" means idle or completed. Row 4 leaves out
// services, which are not expected to end. A "system notice" is a message from roam itself, stored with `isBulletin`.

import { oneLine, READY } from '@roam/agents/state/summary';
import type { UsageLimit } from '@roam/protocol/agents';
import type { Dialog, Hold, State } from '@roam/protocol/schemas';
import { describeEnd, isRoutineHold } from '@roam/protocol/session-text';
import { withoutCommands } from '@roam/protocol/without-commands';
import type { AgentActivity } from '../agents/session-agent.ts';
import type { AgentRecord } from '../platform/database/records/agent.ts';
import type { SessionRecord } from '../platform/database/records/session.ts';
import type { AskRecord } from '../platform/database/records/team.ts';

/** Everything that a session's state depends on. */
export interface StateFacts {
  record: Pick<SessionRecord, 'endedAt' | 'exitCode' | 'stopRequested' | 'dormant'>;
  /** Whether the program is an agent, and how that agent was started. */
  agent: 'dispatched' | 'by-hand' | undefined;
  /** What the running program is doing, once it has been observed. */
  activity: Pick<AgentActivity, 'state' | 'summary' | 'dialog'> | undefined;
  /** What a dispatched agent last showed. */
  last: AgentRecord['last'];
  /** The worktree's set-up command has started, and has not succeeded. */
  isSettingUp: boolean;
  /** The session's oldest open go-ahead question. */
  goAhead: Pick<AskRecord, 'id' | 'text' | 'asker'> | undefined;
  /** The usage limit that the agent waits for. */
  usageLimit: UsageLimit | undefined;
  hasUndeliveredNotice: boolean;
  /** Why the next message has not been typed yet, if a message waits. */
  hold: Hold | undefined;
  /** The names of the background processes whose end will wake the agent. */
  awaitedProcesses: string[];
}

export interface ResolvedState {
  state: State;
  summary: string | null;
  /** The dialog or go-ahead question that a person can answer. */
  prompt: Dialog | null;
  /** Set by rows 1 to 4, which overrule the state of the program itself: one sentence for `roam explain`. */
  reason?: string;
}

export function resolveState(facts: StateFacts): ResolvedState {
  const { record, goAhead, usageLimit, hasUndeliveredNotice, awaitedProcesses } = facts;
  const own = programState(facts);
  const isAliveOrDormant = record.endedAt === null || record.dormant !== null;
  const isBetweenTurns = isAliveOrDormant && (own.state === 'idle' || own.state === 'completed');

  if (goAhead && isAliveOrDormant && !own.prompt) {
    const { id, text, asker } = goAhead;
    const summary = oneLine(asker.kind === 'roam' ? text : `Go-ahead? ${text}`);
    const prompt: Dialog = { id, kind: 'permission', text, options: [], ask: true };
    return { state: 'needs-input', summary, prompt, reason: 'A go-ahead question is open.' };
  }
  if (usageLimit) {
    const reason = `${usageLimit.agent} has reached a usage limit, which resets at ${usageLimit.resetsAt}.`;
    return { ...own, state: 'waiting', summary: own.prompt ? own.summary : usageLimit.text, reason };
  }
  // Without this row, an agent would look finished for a moment between the end of its process and its next turn.
  if (isBetweenTurns && hasUndeliveredNotice)
    return { ...own, state: 'waiting', reason: "A message from roam is about to start the agent's next turn." };
  if (isBetweenTurns && awaitedProcesses.length > 0) {
    const reason = "The agent's turn is over, but it will start another when one of its background processes ends.";
    return { ...own, state: 'waiting', summary: `Waiting for ${awaitedProcesses.join(', ')}`, reason };
  }
  return own;
}

/** Rows 5 to 9: the state of the program itself, apart from anything else that it waits for. */
function programState(facts: StateFacts): ResolvedState {
  const { record, agent, activity, last, hold } = facts;
  const withoutPrompt = (state: State, summary: string | null = null) => ({ state, summary, prompt: null });

  if (record.dormant === 'queued') return withoutPrompt('waiting', 'Queued until fewer agents are working');
  if (record.dormant === 'reboot') return withoutPrompt('waiting', 'Resumes soon, after a reboot');
  if (record.dormant === 'idle') return withoutPrompt(last?.state ?? 'idle', last?.summary);
  if (record.endedAt !== null) {
    if (record.stopRequested) return withoutPrompt('stopped', last?.summary);
    if (record.exitCode === 0) return withoutPrompt('completed', last?.summary);
    return withoutPrompt('failed', failureSummary(facts));
  }
  if (!activity) return withoutPrompt('running', agent ? 'Starting' : null);
  // An agent that a message cannot reach is not ready, whatever it says.
  const summary =
    activity.summary === READY && hold && !isRoutineHold(hold) ? oneLine(withoutCommands(hold.text)) : activity.summary;
  return { state: activity.state, summary, prompt: activity.dialog };
}

function failureSummary({ record, agent, last, isSettingUp }: StateFacts): string | null {
  if (isSettingUp) return 'Worktree set-up failed; the terminal shows why';
  // The agent's last summary explains the failure only if the agent had reported one.
  if (agent !== 'dispatched' || last?.state === 'failed') return last?.summary ?? null;
  return `It ${describeEnd({ ...record, state: 'failed' })}; its screen may say more`;
}
