// A message is typed in two writes: a paste, and then Enter. Both are numbered by the message's id, so the holder types
// each of them once, even if a second server sends them again. A command may need one more key: see `runFromList`.

import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { asPastes, asPrompt, asWritten } from '@roam/agents/message-text';
import { enterNote, pasteNote } from '@roam/agents/signals/input-notes';
import type { Clock } from '../../platform/clock.ts';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import { withoutSpace } from '../input/without-space.ts';
import { pressKeys, type Step } from '../keyboard.ts';
import type { SessionAgent } from '../session-agent.ts';
import type { Observation } from '../state/tracker.ts';

/** How long the pasted text may take to appear on screen. */
const APPEAR_TIMEOUT_MS = 10_000;
/** A released message may never appear, as when there is no input box. So its Enter waits only this long. */
const RELEASED_APPEAR_TIMEOUT_MS = 2000;
/** How long a cursor key may take to move the cursor. After that, Enter is pressed anyway. */
const CURSOR_TIMEOUT_MS = 5000;
/** Typing a command opens a list of completions. An Enter before the list has caught up can pick another command. */
const COMMAND_ENTER_DELAY_MS = 700;
/** How long an agent may take to report the turn of a prompt that a person has submitted. */
const TURN_REPORT_MS = 1500;

/** A message that was queued again gets a new writer id, since the holder has already seen its first paste. */
const writerFor = ({ id, setbacks }: MessageRecord) => `inbox:${id}${setbacks ? `.${setbacks}` : ''}`;
const cursorPosition = ({ screen: { cursor } }: Observation) => `${cursor.x},${cursor.y}`;
const commandListOf = ({ profile, screen }: Observation) => findAdapter(profile)?.screen?.readCommandList?.(screen);

/** Gemini CLI and Codex show their input box for a moment before they ask about trust. A paste can land in that moment. */
export const showsSetUpDialog = (observation: Observation | undefined) =>
  Boolean(observation?.isStable && observation.detected.dialog?.kind === 'setup' && !observation.detected.isObstacle);

/** After such a dialog, Gemini CLI has dropped the paste, but Codex still has it in its input box. */
export function isStillInBox(message: MessageRecord, observation: Observation | undefined): boolean {
  const draft = observation?.detected.box?.draft ?? '';
  return Boolean(message.setbacks) && withoutSpace(draft) === withoutSpace(asWritten(message));
}

/** A box that a person has just emptied may have been submitted. The agent takes a moment to report that turn. */
export function mayHaveJustSubmitted(
  { tracker: { signals } }: SessionAgent,
  { detected }: Observation,
  now: number,
): boolean {
  const sinceInput = now - (signals.personsInput?.time ?? 0);
  return signals.hasTyped && detected.box?.draft === '' && sinceInput >= 0 && sinceInput < TURN_REPORT_MS;
}

/** Some agents ignore a paste in their editor's normal mode, so they have to be taken out of that mode first. */
export async function prepareBox({ keyboard, tracker }: SessionAgent): Promise<void> {
  const keysFor = ({ profile, screen, detected: { box } }: Observation) =>
    box && findAdapter(profile)?.screen?.keysBeforePaste?.(screen);
  if (!tracker.observation || !keysFor(tracker.observation)) return;
  const wasPressed = await keyboard.typeWhen(CURSOR_TIMEOUT_MS, (observation) => {
    const keys = keysFor(observation);
    return keys ? pressKeys(keys, observation) : 'stop';
  });
  if (wasPressed) await keyboard.waitFor(CURSOR_TIMEOUT_MS, (observation) => !keysFor(observation));
}

export function pasteStep(message: MessageRecord, observation: Observation): Step {
  const { agent, profile, screen } = observation;
  const write = { writer: writerFor(message), seq: 1, note: pasteNote(message.id) };
  // The text is already there, but the write is still needed: its guard is checked, and its note goes in the event log.
  if (isStillInBox(message, observation)) return { ...write, text: ' ' };

  const written = asWritten({ ...message, isForAgent: agent !== undefined });
  const text = agent && !message.isCommand ? asPrompt(written, agent) : written;
  if (screen.bracketedPaste) return { ...write, kind: 'paste', text: asPastes(text, profile) };
  // Without bracketed paste, an agent would take each line for a prompt of its own.
  return { ...write, kind: 'paste', text: agent ? text.replace(/[\n\t]/g, ' ') : text };
}

/** Presses Enter, or the key that the user submits with, once the pasted text is in the input box, unless a person has typed since. Returns whether it did. */
export async function pressEnter(agent: SessionAgent, message: MessageRecord, clock: Clock): Promise<boolean> {
  const { keyboard, tracker } = agent;
  const { isCommand = false, isReleased } = message;
  const ending = asWritten(message).trim().split(/\s/).at(-1)?.slice(-8) ?? '';
  const pastedAt = clock.monotonic();
  let visibleSince: number | undefined;

  function isVisible({ profile, detected: { box }, screen }: Observation): boolean {
    if (profile.input.prompt === undefined) return true;
    // A box that has grown past the top of the screen is not recognized. The end of the text is then at the cursor.
    const nearCursor = screen.lines.slice(Math.max(screen.cursor.y - 1, 0), screen.cursor.y + 1);
    if (!box && withoutSpace(nearCursor.join('')).endsWith(ending)) return true;
    if (!isReleased) return Boolean(box?.draft);
    // A released message may be pasted onto a draft, so text in the box does not prove that the paste has arrived.
    const hasArrived = box?.draft !== undefined && withoutSpace(box.draft).endsWith(ending);
    return hasArrived || clock.monotonic() - pastedAt > RELEASED_APPEAR_TIMEOUT_MS;
  }

  const typeOnceVisible = (write: (observation: Observation) => Step) =>
    keyboard.typeWhen(APPEAR_TIMEOUT_MS, (observation) => {
      const { personsInput, delivery } = tracker.signals;
      if (delivery?.id !== message.id || (personsInput?.event ?? 0) > delivery.pasted) return 'stop';
      if ((message.isForAgent && !observation.agent) || showsSetUpDialog(observation)) return 'stop';
      const { dialog, isObstacle } = observation.detected;
      if ((dialog && !isObstacle) || !isVisible(observation)) return 'wait';
      visibleSince ??= clock.monotonic();
      const delayMs = Math.max(observation.profile.input.enter_delay_ms, isCommand ? COMMAND_ENTER_DELAY_MS : 0);
      return clock.monotonic() - visibleSince < delayMs ? 'wait' : write(observation);
    });

  // Some agents take an Enter that follows a paste too closely for a line break. When the profile's `settle` keys have
  // moved the cursor, the agent has finished with the paste.
  for (const key of tracker.observation?.profile.input.settle ?? []) {
    let cursorBefore: string;
    const wasPressed = await typeOnceVisible((observation) => {
      cursorBefore = cursorPosition(observation);
      return pressKeys([key], observation);
    });
    if (!wasPressed) return false;
    if (!(await keyboard.waitFor(CURSOR_TIMEOUT_MS, (observation) => cursorPosition(observation) !== cursorBefore)))
      break;
  }
  const enter = (key: 'submit' | 'runCommand', seq: number) =>
    typeOnceVisible((observation) => {
      const keys = agent.keysFor(observation.profile);
      const step = pressKeys(keys[key] ?? keys.submit, observation, enterNote(message.id, isCommand));
      return { ...step, writer: writerFor(message), seq };
    });
  // The list of completions closes at the space before a command's arguments.
  if (!isCommand || !/^\/\S*$/.test(message.text)) return enter('submit', 2);

  const profile = tracker.observation?.profile;
  return profile && findAdapter(profile)?.screen?.readCommandList
    ? runFromList(agent, message.text, typeOnceVisible, enter)
    : enter('runCommand', 2);
}

/** Runs a command that has no arguments, in an agent whose list of commands does not always run what was typed. */
async function runFromList(
  { keyboard, tracker }: SessionAgent,
  command: string,
  typeOnceVisible: (write: (observation: Observation) => Step) => Promise<boolean>,
  enter: (key: 'submit' | 'runCommand', seq: number) => Promise<boolean>,
): Promise<boolean> {
  const listCloses = () => keyboard.waitFor(CURSOR_TIMEOUT_MS, (observation) => !commandListOf(observation));
  let endOfName = 0;
  // Enter chooses the list's first command. If that is another one, a space closes the list first.
  const wasDismissed = await typeOnceVisible((observation) => {
    endOfName = observation.screen.cursor.x;
    const list = commandListOf(observation);
    return list && list[0] !== command ? pressKeys(['Space'], observation) : 'stop';
  });
  if (wasDismissed) return (await listCloses()) && enter('submit', 2);

  if (!(await enter('runCommand', 2))) return false;
  // Choosing a command that can take arguments only puts a space after its name.
  const after = (await listCloses()) ? tracker.observation : undefined;
  if (after?.detected.box?.draft === command && after.screen.cursor.x > endOfName) await enter('submit', 3);
  return true;
}
