// An agent that has come from another machine is on trial until it shows that it has started.

import { oneLine } from '@roam/agents/state/summary';
import { RoamError } from '@roam/protocol/errors';
import type { SessionAgent } from '../../agents/session-agent.ts';
import type { Clock } from '../../platform/clock.ts';

const LOOK_MS = 100;
/** Some programs never report a state. One that is still running after this long counts as started. */
const SILENT_START_MS = 20_000;
const SHOWN_LINES = 10;

async function endedError(agent: SessionAgent): Promise<RoamError> {
  const { session, tracker } = agent;
  await tracker.catchUp();
  const screen = await session.screen('plain').catch(() => undefined);
  const lines = (screen?.lines ?? []).map((line) => oneLine(line)).filter(Boolean);
  const what = tracker.signals.isSettingUp ? "The repository's set-up command failed" : 'The agent ended as it started';
  const code = session.record.exitCode === null ? '' : `, with code ${session.record.exitCode}`;
  return new RoamError('launch-failed', `${what}${code}.`, 'Fix that, and try again.', lines.slice(-SHOWN_LINES));
}

/** Resolves once the agent shows its input box or a dialog. A set-up command may take any time. Throws if the agent ends first. */
export async function awaitStart(agent: SessionAgent, clock: Clock, signal: AbortSignal): Promise<void> {
  const { session, tracker } = agent;
  for (let silentSince = clock.monotonic(); ; await clock.sleep(LOOK_MS)) {
    signal.throwIfAborted();
    const observation = await tracker.observe();
    if (!session.isAlive) throw await endedError(agent);
    if (tracker.signals.isSettingUp) silentSince = clock.monotonic();
    else if (observation?.isStable && observation.detected.state !== 'running' && !observation.detected.isObstacle)
      return;
    if (clock.monotonic() - silentSince > SILENT_START_MS) return;
  }
}
