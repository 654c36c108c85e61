import type { Choice, Message } from '@roam/protocol/agents';
import type { Dialog, Session } from '@roam/protocol/schemas';
import { useState } from 'react';
import { useBackend } from './backend.ts';
import { completeReply } from './completion.ts';
import { describeReply, parseReply } from './reply.ts';
import { forgetShellRun, runShell, shellRuns } from './shell-run.ts';
import { useStore } from './store.ts';
import { useOffers } from './use-catalog.ts';
import { useDraft } from './use-draft.ts';
import type { Notices } from './use-notice.ts';
import { useInbox } from './use-session-data.ts';

export type ReplyBox = ReturnType<typeof useReply>;

/** All that can be said to one session. Give its component the session's id as a key. */
export function useReply(session: Session, { say, attempt }: Notices, files: string[] = []) {
  const backend = useBackend();
  const { api } = backend;
  const { id, agent, prompt, cwd } = session;
  const params = { id };
  const draft = useDraft(id);
  const [begunAt, setBegunAt] = useState<Dialog | null>(null);
  const [isAnswering, setAnswering] = useState(false);
  const offers = useOffers({ cwd }, draft.text.startsWith('/'));
  const { messages, refresh } = useInbox(session);
  const reply = parseReply(draft.text, agent, files.length > 0 ? null : begunAt, offers);

  async function answerDialog(dialog: Dialog, choice: Choice): Promise<void> {
    setAnswering(true);
    await api('POST /sessions/:id/answer', { params, body: { dialog: dialog.id, choice } }).finally(() =>
      setAnswering(false),
    );
  }

  async function deliver(now: boolean): Promise<true> {
    const meant = now ? parseReply(draft.text, agent, null, offers) : reply;
    if (meant.type === 'shell') await runShell(backend, id, meant.line, (error) => say({ error }));
    else forgetShellRun(id);
    if (meant.type === 'answer') await answerDialog(meant.dialog, meant.choice);
    if (meant.type !== 'message') return true;
    const body = { text: meant.text, command: meant.command, now, ...(files.length > 0 && { files }) };
    await api('POST /sessions/:id/messages', { params, body });
    refresh();
    return true;
  }

  const amend = (deed: 'cancel' | 'release') => (message: Message) =>
    attempt(api(`POST /messages/:id/${deed}`, { params: { id: message.id } })).then(refresh);

  return {
    ...{ text: draft.text, reply, messages, isAnswering, cancel: amend('cancel'), release: amend('release') },
    /** What Enter would do. */
    effect: describeReply(reply, session),
    shellRun: useStore(shellRuns)[id],
    complete: (before: string) => completeReply(before, offers, agent),
    setText(text: string): void {
      if (draft.text === '') setBegunAt(prompt);
      draft.set(text);
    },
    /** With `now`, the agent is interrupted first. Gives true if it went. */
    send(now = false) {
      say();
      return attempt(draft.spend(() => deliver(now)));
    },
    answer(choice: Choice): void {
      say();
      if (prompt && !isAnswering) attempt(answerDialog(prompt, choice));
    },
  };
}
