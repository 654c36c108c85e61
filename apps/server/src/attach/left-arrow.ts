// In several agent CLIs, ← in the empty input box opens a list of the CLI's own agents, from which the conversation can
// leave roam. So roam keeps that key from the agent, and has the client go back to roam's list instead.

import { toText } from '@roam/protocol/frames';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Clock } from '../platform/clock.ts';

/** The plain, application and kitty encodings of ←. Kitty adds Caps Lock and Num Lock to the modifiers. */
const LEFT_ARROW = /^\x1b(OD|\[((1;(1|65|129|193)(:[12])?)?)D)$/;

/** An agent has drawn what was typed within this time. Before that, its input box may only look empty. */
const ECHO_MS = 200;

export const isLeftArrow = (bytes: Uint8Array) => bytes.length < 16 && LEFT_ARROW.test(toText(bytes));

/** Whether ← would reach an empty input box. `lastKeyAt` is the monotonic time of the last other key or paste. */
export async function hasEmptyBox({ tracker }: SessionAgent, lastKeyAt: number, clock: Clock): Promise<boolean> {
  const remainingMs = lastKeyAt + ECHO_MS - clock.monotonic();
  if (remainingMs > 0) await clock.sleep(remainingMs);
  const { box, dialog, isObstacle } = (await tracker.observe().catch(() => undefined))?.detected ?? {};
  return box?.draft === '' && (!dialog || isObstacle === true);
}
