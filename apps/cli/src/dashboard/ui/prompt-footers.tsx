// Footers that ask the user one question and then close.

import type { Removal, RemovalConfirmation } from '@roam/dashboard/use-removal';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { pluralize } from '@roam/protocol/work-text';
import { type ReactNode, useState } from 'react';
import { clip } from '../../terminal/fit-text.ts';
import type { Key } from '../../terminal/keys.ts';
import { useKeys, useSize } from './context.ts';
import { Hint, type Hints } from './hint.tsx';
import { Lines, toLines } from './lines.tsx';
import { noticeLines } from './notice-lines.ts';
import { RuledBox } from './ruled-box.tsx';
import { TextBox, useText } from './text-box.tsx';

/** The top of a footer that has several lines, below a rule. */
export function FooterPanel({ title, children }: { title?: string; children?: ReactNode }) {
  const width = useSize().cols - 2;
  return (
    <RuledBox borderDimColor borderBottom={false}>
      {title && <Lines lines={[{ text: clip(title, width), bold: true }]} />}
      {children}
    </RuledBox>
  );
}

interface LineFooterProps {
  /** Completes the hint "Enter …". */
  effect: string;
  initial?: string;
  placeholder: string;
  onSubmit(text: string): unknown;
  onClose(): void;
}

export function LineFooter({ effect, initial = '', placeholder, onSubmit, onClose }: LineFooterProps) {
  const [text, setText] = useState(initial);
  const state = useText(text, setText);
  useKeys((key) => {
    if (key.name === 'enter') onSubmit(text.trim());
    else if (key.name === 'escape' || key.name === 'ctrl+c') onClose();
    else state.handle(key);
  });
  return (
    <>
      <TextBox state={state} mark="✎" placeholder={placeholder} />
      <Hint parts={[`Enter ${effect}`, 'Ctrl+U clears', 'Esc cancels']} />
    </>
  );
}

interface ChoiceFooterProps {
  question: string;
  lines?: string[];
  /** The choices, by the letter that picks each. Any other key cancels. */
  choices: Record<string, [label: string, choose: () => unknown]>;
  onClose(): void;
}

export function ChoiceFooter({ question, lines, choices, onClose }: ChoiceFooterProps) {
  const width = useSize().cols - 2;
  useKeys(({ name, text }) => {
    const choice = name === 'text' && text.length === 1 ? choices[text.toLowerCase()] : undefined;
    if (!choice) return onClose();
    const [, choose] = choice;
    return choose();
  });
  return (
    <>
      <RuledBox borderColor="yellow">
        <Lines lines={[...toLines(question, width, { bold: true }), ...noticeLines({ lines }, width)]} />
      </RuledBox>
      <Hint
        parts={[...Object.entries(choices).map(([letter, [label]]) => `${letter} ${label}`), 'n cancels']}
        isUrgent
      />
    </>
  );
}

export function RemovalFooter({ question, removal }: { question: RemovalConfirmation; removal: Removal }) {
  if (question.type === 'rescue') {
    const { session, error } = question;
    return (
      <ChoiceFooter
        question={`Save this under a rescue ref, and delete the session? ${errorMessage(error)}`}
        lines={error instanceof RoamError ? error.details : undefined}
        choices={{ y: ['rescues and deletes', () => removal.rescue(session)] }}
        onClose={removal.dismiss}
      />
    );
  }
  const { title, sessions } = question;
  return (
    <ChoiceFooter
      question={`Stop and delete ${pluralize(sessions.length, 'session')} in “${title}”? Any with unsaved work is only stopped.`}
      lines={sessions.map(({ name }) => name)}
      choices={{
        y: ['deletes them', () => removal.stopOrDeleteAll(sessions, true)],
        s: ['only stops them', () => removal.stopOrDeleteAll(sessions, false)],
      }}
      onClose={removal.dismiss}
    />
  );
}

export function KeysFooter({ hints, isUrgent, onKey }: { hints: Hints; isUrgent?: boolean; onKey(key: Key): void }) {
  useKeys(onKey);
  return <Hint parts={hints} isUrgent={isUrgent} />;
}
