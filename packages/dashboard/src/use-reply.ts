import { useStore } from '@nanostores/react';
import type { Choice, Message } from '@roam/protocol/agents';
import type { DialogKey } from '@roam/protocol/dialog-keys';
import type { Dialog, Session } from '@roam/protocol/schemas';
import type { Proposal } from '@roam/protocol/sharing';
import { useRef, useState } from 'react';
import { isReadable, obstacleOf } from './availability.ts';
import { useBackend } from './backend.ts';
import { completeReply } from './completion.ts';
import { type Intent, isMessage } from './intents.ts';
import { otherMachine } from './machine-choice.ts';
import { answerLabel, asGuest, describeReply, parseReply, typedTicks, withTicks } from './reply.ts';
import { followShell, forgetShellRun, shellRequest, shellRuns } from './shell-run.ts';
import type { Draft } from './unsent.ts';
import { useOffers } from './use-catalog.ts';
import { useDraft } from './use-draft.ts';
import type { Notices } from './use-notice.ts';
import { useInbox, useProposals } from './use-session-data.ts';

/**
 * A new dialog cannot be answered for this long, so that a key or click meant for the previous dialog does not hit it.
 */
export const NEW_DIALOG_GUARD_MS = 400;

/** For each session, the dialog that was open when the user began typing the current reply. */
const dialogAtStart = new Map<string, Dialog | null>();

export type ReplyBox = ReturnType<typeof useReply>;

/**
 * The state and actions of one session's reply box. The component that calls this must have the session's id as its
 * React key.
 */
export function useReply(session: Session, { show, attempt }: Notices, files: NonNullable<Draft['files']> = []) {
  const { api, live, guest, unsent } = useBackend();
  const { id, agent, prompt, cwd } = session;
  const draft = useDraft(id);
  const [isAnswering, setAnswering] = useState(false);
  const on = otherMachine(session.machine);
  const obstacle = obstacleOf(session);
  const { offers } = useOffers({ cwd, on }, draft.text.startsWith('/') && !guest && isReadable(session));
  const messages = useInbox(session);
  const { proposals, refresh: refreshProposals } = useProposals(session);
  const parse = (open: Dialog | null, atStart: Dialog | null) => {
    const parsed = parseReply(draft.text, { agent, prompt: open }, atStart, offers);
    return guest ? asGuest(parsed, draft.text, guest.role) : parsed;
  };
  const asMessage = parse(null, null);
  const typed = files.length > 0 ? asMessage : parse(prompt, dialogAtStart.get(id) ?? null);
  const [ownTicks, setOwnTicks] = useState<{ dialog: string; numbers: number[] }>();
  const ticksInBox = typed.type === 'answer' && typed.dialog.id === prompt?.id ? typedTicks(typed) : undefined;
  const ticks =
    ticksInBox ??
    (ownTicks?.dialog === prompt?.id ? ownTicks?.numbers : undefined) ??
    prompt?.ticked?.filter((number) => number !== prompt.textOption);
  const reply = withTicks(typed, ticks);
  const lastKey = useRef<Promise<unknown>>(Promise.resolve());
  const currentDialog = useRef({ id: prompt?.id, since: 0 });
  if (currentDialog.current.id !== prompt?.id) currentDialog.current = { id: prompt?.id, since: Date.now() };

  /** Stores the request first and empties the box second, so that the text is never lost in between. */
  function send<Kind extends Intent>(label: string, intent: Kind, isFromBox = true) {
    const sentFiles = isMessage(intent) ? files : undefined;
    const sending = unsent.send({
      box: id,
      label,
      intent,
      draft: isFromBox ? { text: draft.text, files: sentFiles } : undefined,
    });
    if (isFromBox) draft.set('');
    return sending;
  }

  /** Only a message can wait for a session. Anything else would come too late to mean what it means now. */
  const refuse = () => show({ text: `${obstacle}, so only a message can be sent now.` });

  async function answerDialog(dialog: Dialog, choice: Choice, isFromBox: boolean): Promise<void> {
    if (obstacle) return refuse();
    setAnswering(true);
    const body = { dialog: dialog.id, choice };
    await send(answerLabel(dialog, choice), { action: 'answer', id, body }, isFromBox).finally(() =>
      setAnswering(false),
    );
  }

  async function deliver(now: boolean): Promise<void> {
    const parsed = now ? asMessage : reply;
    if (parsed.type === 'shell') {
      if (obstacle) return refuse();
      const shell = await send(`!${parsed.line}`, { action: 'shell', id, body: shellRequest(parsed.line) });
      return followShell(api, { id, line: parsed.line, shell }, (error) => show({ error }));
    }
    forgetShellRun(id);
    if (parsed.type === 'answer') await answerDialog(parsed.dialog, parsed.choice, true);
    if (parsed.type === 'proposal')
      await send(parsed.text, { action: 'proposals', id, body: { text: parsed.text } }).then(refreshProposals);
    if (parsed.type !== 'message') return;
    const { text, command } = parsed;
    const body = {
      text,
      command,
      now: now && !obstacle,
      ...(files.length > 0 && { files: files.map((file) => file.id) }),
    };
    await send(text, command ? { action: 'command', id, cwd, on, agent, body } : { action: 'messages', id, body });
  }

  const messageAction = (action: 'cancel' | 'release') => (message: Message) =>
    attempt(api(`POST /messages/:id/${action}`, { params: { id: message.id } }));

  return {
    text: draft.text,
    reply,
    messages,
    isAnswering,
    /** Why the session takes only messages now, if that is so. */
    obstacle,
    cancel: messageAction('cancel'),
    release: messageAction('release'),
    proposals,
    decide: (action: 'accept' | 'drop', proposal: Proposal) =>
      attempt<unknown>(api(`POST /proposals/:id/${action}`, { params: { id: proposal.id } })).then(refreshProposals),
    /** Describes what pressing Enter would do. */
    effect: describeReply(reply, session, guest !== undefined),
    shellRun: useStore(shellRuns)[id],
    complete: (before: string) => completeReply(before, offers, agent),
    setText(text: string): void {
      if (draft.text === '')
        dialogAtStart.set(id, Date.now() - currentDialog.current.since < NEW_DIALOG_GUARD_MS ? null : prompt);
      draft.set(text);
      live.reportTyping();
    },
    /** Sends the text in the box. If `now` is true, the agent is interrupted first. */
    async send(now = false): Promise<void> {
      show();
      if (reply.type !== 'stale' || now) await attempt(deliver(now));
    },
    answer(choice: Choice): void {
      show();
      if (prompt && !isAnswering) attempt(answerDialog(prompt, choice, false));
    },
    /** The options of a checklist that would be submitted now. Undefined unless the dialog is a checklist. */
    ticks,
    toggleTick(number: number): void {
      if (!prompt || !ticks) return;
      const numbers = ticks.includes(number) ? ticks.filter((other) => other !== number) : [...ticks, number];
      setOwnTicks({ dialog: prompt.id, numbers: numbers.sort((a, b) => a - b) });
      // Numbers in the box would override the tick boxes.
      if (ticksInBox) draft.set('');
    },
    /** Submits the ticks, together with any answer that has been typed for this checklist. */
    submitTicks(): void {
      show();
      if (!prompt || !ticks || isAnswering) return;
      const isInBox = reply.type === 'answer' && reply.dialog.id === prompt.id && reply.choice !== 'deny';
      attempt(answerDialog(prompt, isInBox ? reply.choice : { options: ticks }, isInBox));
    },
    /** Presses one key in the open dialog. Keys that are pressed in quick succession arrive in order. */
    pressKey(key: DialogKey): Promise<unknown> {
      show();
      const press = async () => prompt && attempt(answerDialog(prompt, { key }, false));
      lastKey.current = lastKey.current.then(press);
      return lastKey.current;
    },
  };
}
