import type { ScreenText } from '@roam/protocol/terminal';
import type { SavedTurnEnd } from '../adapter-api/adapter.ts';
import type { Keys } from '../adapter-api/keys.ts';
import type { ReadFile } from '../adapter-api/user-setup.ts';
import { findAdapter } from '../adapters/find-adapter.ts';
import type { Profile } from '../profile/schema.ts';
import { recordsSince } from '../transcript.ts';
import type { AgentSignals } from './agent-signals.ts';

/** All that is known about a running agent at one moment. */
export interface Evidence {
  profile: Profile;
  signals: AgentSignals;
  screen: ScreenText;
  /** Reads what the agent has saved, such as a plan or its transcript. */
  readFile: ReadFile;
  readKeys(): Keys;
  /** This launch resumed an earlier conversation. */
  isResumed?: boolean;
  /** A message is next in line to be typed. */
  hasWaitingMessage?: boolean;
  /** The last message that roam typed has started no turn, and roam has given up on it. */
  isDeliveryUnconfirmed?: boolean;
}

/** An agent may write a turn's first record a little before it signals the turn. */
const EARLY_RECORD_MS = 50;

/** Returns what the agent's transcript says about the end of the last turn, if its adapter reads that. */
export function readSavedTurnEnd({
  profile,
  signals: { turn, conversation },
  readFile,
}: Evidence): SavedTurnEnd | undefined {
  const { transcript } = conversation;
  const readTurnEnd = findAdapter(profile)?.readTurnEnd;
  const text = readTurnEnd && turn && transcript ? readFile(transcript) : undefined;
  return text && turn ? readTurnEnd?.(recordsSince(text, turn.time - EARLY_RECORD_MS)) : undefined;
}
