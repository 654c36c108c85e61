import type { Choice, Message } from '@roam/protocol/agents';
import { codeOf } from '@roam/protocol/errors';
import type { Dialog, Session } from '@roam/protocol/schemas';
import type { Proposal } from '@roam/protocol/sharing';
import { useRef, useState } from 'react';
import { useBackend } from './backend.ts';
import { completeReply } from './completion.ts';
import { asCommand } from './entry.ts';
import { asGuest, describeReply, parseReply } from './reply.ts';
import { forgetShellRun, runShell, shellRuns } from './shell-run.ts';
import { useStore } from './store.ts';
import { useOffers } from './use-catalog.ts';
import { useDraft } from './use-draft.ts';
import type { Notices } from './use-notice.ts';
import { useInbox, useProposals } from './use-session-data.ts';

/** A key or a click that was on its way to the last dialog must not land on a new one. */
export const SETTLE_MS = 400;

/** For each session, the dialog that was open when its reply was begun. */
const begunAt = new Map<string, Dialog | null>();

export type ReplyBox = ReturnType<typeof useReply>;

/** All that can be said to one session. Give its component the session's id as a key. */
export function useReply(session: Session, { say, attempt }: Notices, files: string[] = []) {
  const backend = useBackend();
  const { api, live, guest } = backend;
  const { id, agent, prompt, cwd } = session;
  const params = { id };
  const draft = useDraft(id);
  const [isAnswering, setAnswering] = useState(false);
  const { offers, whenLoaded } = useOffers({ cwd }, draft.text.startsWith('/') && !guest);
  const { messages, refresh } = useInbox(session);
  const { proposals, refresh: refreshProposals } = useProposals(session);
  const parse = (open: Dialog | null, begun: Dialog | null) => {
    const meant = parseReply(draft.text, { agent, prompt: open }, begun, offers);
    return guest ? asGuest(meant, draft.text, guest.role) : meant;
  };
  const asMessage = parse(null, null);
  const reply = files.length > 0 ? asMessage : parse(prompt, begunAt.get(id) ?? null);
  const shown = useRef({ id: prompt?.id, since: 0 });
  if (shown.current.id !== prompt?.id) shown.current = { id: prompt?.id, since: Date.now() };

  async function answerDialog(dialog: Dialog, choice: Choice): Promise<void> {
    setAnswering(true);
    await api('POST /sessions/:id/answer', { params, body: { dialog: dialog.id, choice } }).finally(() =>
      setAnswering(false),
    );
  }

  async function deliver(now: boolean): Promise<true> {
    const meant = now ? asMessage : reply;
    if (meant.type === 'shell') await runShell(backend, id, meant.line, (error) => say({ error }));
    else forgetShellRun(id);
    if (meant.type === 'answer') await answerDialog(meant.dialog, meant.choice);
    if (meant.type === 'proposal')
      await api('POST /sessions/:id/proposals', { params, body: { text: meant.text } }).then(refreshProposals);
    if (meant.type !== 'message') return true;
    // A skill may have been pasted a moment ago, before its agent's form for it was known.
    const { text, command } = meant.command ? asCommand(meant.text, await whenLoaded(), agent) : meant;
    const body = { text, command, now, ...(files.length > 0 && { files }) };
    await api('POST /sessions/:id/messages', { params, body }).catch((error) => {
      // The message is queued all the same, and must not be sent twice.
      if (codeOf(error) !== 'launch-failed') throw error;
      say({ error });
    });
    refresh();
    return true;
  }

  const amend = (deed: 'cancel' | 'release') => (message: Message) =>
    attempt(api(`POST /messages/:id/${deed}`, { params: { id: message.id } })).then(refresh);

  return {
    ...{ text: draft.text, reply, messages, isAnswering, cancel: amend('cancel'), release: amend('release') },
    proposals,
    sending: draft.sending,
    decide: (deed: 'accept' | 'drop', proposal: Proposal) =>
      attempt<unknown>(api(`POST /proposals/:id/${deed}`, { params: { id: proposal.id } })).then(refreshProposals),
    /** What Enter would do. */
    effect: describeReply(reply, session),
    shellRun: useStore(shellRuns)[id],
    complete: (before: string) => completeReply(before, offers, agent),
    setText(text: string): void {
      if (draft.text === '') begunAt.set(id, Date.now() - shown.current.since < SETTLE_MS ? null : prompt);
      draft.set(text);
      live.noteTyping();
    },
    /** With `now`, the agent is interrupted first. Gives true if it went. */
    async send(now = false) {
      say();
      return reply.type === 'stale' && !now ? undefined : attempt(draft.spend(() => deliver(now)));
    },
    answer(choice: Choice): void {
      say();
      if (prompt && !isAnswering) attempt(answerDialog(prompt, choice));
    },
  };
}
