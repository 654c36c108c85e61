// Rings the user's terminal when a session comes to need them. `roam attach` and the dashboard share this.

import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { escapeControls } from '../output/print.ts';

/** A client that is showing a session marks its new state as seen within this time, and then nothing rings. */
const GRACE_MS = 1000;

/** Terminals differ in how long a notification may be. */
const MAX_TEXT_LENGTH = 200;

/** Whether a session has asked something, finished or failed, and should be announced. */
const isCalling = ({ unseen, muted, state }: Session) =>
  unseen && !muted && (state === 'needs-input' || state === 'completed' || state === 'failed');

/** Reports each session once when it comes to need the user. What was already so in the first list is not news. */
export class NeedsYouWatcher {
  private sessions: readonly Session[] = [];
  /** For each session, the time of the last change of state that has been looked at. */
  private known: Map<string, string> | undefined;
  private readonly onCall: (sessions: Session[]) => void;

  constructor(onCall: (sessions: Session[]) => void) {
    this.onCall = onCall;
  }

  update(sessions: readonly Session[]): void {
    const { known } = this;
    this.sessions = sessions;
    this.known = new Map(sessions.map(({ id, changedAt }) => [id, changedAt]));
    const changed = known ? sessions.filter((one) => isCalling(one) && known.get(one.id) !== one.changedAt) : [];
    if (changed.length > 0) setTimeout(() => this.report(changed), GRACE_MS);
  }

  private report(changed: Session[]): void {
    const changedAt = new Map(changed.map((session) => [session.id, session.changedAt]));
    const still = this.sessions.filter(
      (session) => isCalling(session) && changedAt.get(session.id) === session.changedAt,
    );
    if (still.length > 0) this.onCall(still);
  }
}

/** Returns a line such as `"api" needs input, and 2 more need you`. A session that needs input is named first. */
export function describeCall(sessions: Session[]): string {
  const first = mostUrgent(sessions);
  const more = sessions.length - 1;
  const others = more > 0 ? `, and ${more} more ${more === 1 ? 'needs' : 'need'} you` : '';
  return `"${qualifiedName(first)}" ${first.state.replace('-', ' ')}${others}`;
}

const mostUrgent = (sessions: Session[]) =>
  (sessions.find(({ state }) => state === 'needs-input') ?? sessions[0]) as Session;

/** Returns a bell and a desktop notification. Some terminals know both forms of notification, so only one is sent. */
export function ringSequences(sessions: Session[], env = process.env): string {
  const { summary, prompt } = mostUrgent(sessions);
  const detail = (summary ?? prompt?.text)?.split('\n')[0];
  const line = [describeCall(sessions), detail].filter(Boolean).join(': ');
  const text = escapeControls([...line].slice(0, MAX_TEXT_LENGTH).join('')).replaceAll(';', ',');
  const knowsOnly777 = env.VTE_VERSION || env.KONSOLE_VERSION || /^(rxvt|foot)/.test(env.TERM ?? '');
  const notification = knowsOnly777 ? `\x1b]777;notify;roam;${text}\x07` : `\x1b]9;roam: ${text}\x07`;
  // tmux drops a notification, unless it is wrapped for passing through.
  const isInTmux = env.TMUX && /^(tmux|screen)/.test(env.TERM ?? '');
  return `\x07${isInTmux ? `\x1bPtmux;\x1b${notification}\x1b\\` : notification}`;
}
