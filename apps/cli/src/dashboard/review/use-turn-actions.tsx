// The footers with which a review rewinds, forks, and keeps one of two sessions.

import { useBackend } from '@roam/dashboard/backend';
import {
  forkSession,
  forkTitle,
  KEEP_NOTE,
  keepOnly,
  type RewindTo,
  rewindQuestion,
  useRewind,
} from '@roam/dashboard/turn-actions';
import { useProfiles } from '@roam/dashboard/use-catalog';
import type { Notice } from '@roam/dashboard/use-notice';
import type { Session } from '@roam/protocol/schemas';
import { clampSize } from '@roam/protocol/terminal';
import { forkedText, previewLines } from '@roam/protocol/turn-text';
import { type ReactNode, useEffect, useState } from 'react';
import { useSize } from '../ui/context.ts';
import type { Controls } from '../ui/controls.ts';
import { FormFooter } from '../ui/form-footer.tsx';
import { ChoiceFooter, KeysFooter } from '../ui/prompt-footers.tsx';

type Question =
  { type: 'rewind'; to: RewindTo } | { type: 'fork'; turn: number | undefined } | { type: 'keep'; other: Session };

interface FooterProps {
  session: Session;
  /** Shows `doing` until the action has a result. It does nothing while another action is under way. */
  run(doing: string, action: () => Promise<Notice>): void;
  onClose(): void;
}

function RewindFooter({ session, to, run, onClose }: FooterProps & { to: RewindTo }) {
  const { preview, error, confirm } = useRewind(session, to);
  useEffect(() => {
    if (error) run('', () => Promise.reject(error));
  }, [error]);
  if (!preview)
    return (
      <KeysFooter
        hints={['Working out what would change…', 'Esc cancels']}
        onKey={({ name }) => name === 'escape' && onClose()}
      />
    );
  return (
    <ChoiceFooter
      question={[rewindQuestion(to), preview.shared, ...preview.notes].filter(Boolean).join(' ')}
      lines={previewLines(preview)}
      choices={{ y: [to === 'undo' ? 'undoes it' : 'rewinds', () => run('Rewinding…', () => confirm(preview))] }}
      onClose={onClose}
    />
  );
}

function ForkFooter({ session, turn, run, onClose }: FooterProps & { turn: number | undefined }) {
  const backend = useBackend();
  const size = clampSize(useSize());
  const [prompt, setPrompt] = useState('');
  const [name, setName] = useState('');
  const [agent, setAgent] = useState(session.agent ?? '');
  const options = useProfiles()
    .data.filter((profile) => profile.installed || profile.name === session.agent)
    .map((profile) => ({
      value: profile.name,
      label: profile.name,
      detail: profile.name === session.agent ? '' : 'gets a written hand-over',
    }));
  async function fork(): Promise<Notice> {
    const forked = await forkSession(backend, session, {
      turn,
      agent,
      size,
      prompt: prompt.trim() || undefined,
      name: name.trim() || undefined,
    });
    return { text: forkedText(forked), lines: forked.session.warnings };
  }
  return (
    <FormFooter
      title={forkTitle(session, turn)}
      fields={[
        { label: 'Prompt', value: prompt, onChange: setPrompt, placeholder: 'What should it try?' },
        { label: 'Name', value: name, onChange: setName, placeholder: 'From the prompt' },
        { label: 'Agent', value: agent, onChange: setAgent, options },
      ]}
      effect="forks"
      onSubmit={() => run('Forking…', fork)}
      onClose={onClose}
    />
  );
}

function KeepFooter({ session, other, run, onClose }: FooterProps & { other: Session }) {
  const backend = useBackend();
  const keep = (kept: Session, archived: Session): [string, () => void] => [
    `keeps “${kept.name}”`,
    () => run('Archiving…', () => keepOnly(backend, kept, archived)),
  ];
  return (
    <ChoiceFooter
      question={`Keep which one? ${KEEP_NOTE}`}
      choices={{ 1: keep(other, session), 2: keep(session, other) }}
      onClose={onClose}
    />
  );
}

export type TurnActions = ReturnType<typeof useTurnActions>;

export function useTurnActions(session: Session, { notices }: Controls, onDone: () => unknown) {
  const [question, ask] = useState<Question>();
  const [isBusy, setBusy] = useState(false);
  const onClose = () => ask(undefined);

  async function run(doing: string, action: () => Promise<Notice>): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    notices.show({ text: doing });
    const notice = await notices.attempt(action());
    // A form stays open after a failure, so that what was typed is not lost.
    if (notice || question?.type !== 'fork') onClose();
    if (notice) notices.show(notice);
    setBusy(false);
    onDone();
  }

  const props = { session, onClose, run };
  let footer: ReactNode;
  if (question?.type === 'rewind') footer = <RewindFooter {...props} to={question.to} />;
  if (question?.type === 'fork') footer = <ForkFooter {...props} turn={question.turn} />;
  if (question?.type === 'keep') footer = <KeepFooter {...props} other={question.other} />;
  return {
    footer,
    rewind: (to: RewindTo) => ask({ type: 'rewind', to }),
    fork: (turn: number | undefined) => ask({ type: 'fork', turn }),
    keep: (other: Session) => ask({ type: 'keep', other }),
  };
}
