// The feet that ask one thing, and then give way.

import type { Question, Removal } from '@roam/dashboard/use-removal';
import { messageOf, RoamError } from '@roam/protocol/errors';
import { counted } from '@roam/protocol/work-view';
import { Box } from 'ink';
import { useState } from 'react';
import { useKeys, useSize } from './context.ts';
import { Hint } from './hint.tsx';
import type { Key } from './keys.ts';
import { Lines, linesOf } from './lines.tsx';
import { noticeLines } from './notice-lines.ts';
import { TextBox, useText } from './text-box.tsx';

interface LineFootProps {
  /** Completes "Enter …". */
  effect: string;
  initial?: string;
  placeholder: string;
  onSubmit(text: string): unknown;
  onClose(): void;
}

export function LineFoot({ effect, initial = '', placeholder, onSubmit, onClose }: LineFootProps) {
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

interface ChoiceFootProps {
  question: string;
  lines?: string[];
  /** By their letters. Any other key says no. */
  choices: Record<string, [label: string, choose: () => unknown]>;
  onClose(): void;
}

export function ChoiceFoot({ question, lines, choices, onClose }: ChoiceFootProps) {
  const width = useSize().cols - 2;
  useKeys(({ name, text }) =>
    ((name === 'text' && text.length === 1 && choices[text.toLowerCase()]?.[1]) || onClose)(),
  );
  return (
    <>
      <Box
        flexDirection="column"
        flexShrink={0}
        paddingX={1}
        borderStyle="single"
        borderColor="yellow"
        borderLeft={false}
        borderRight={false}
      >
        <Lines lines={[...linesOf(question, width, { bold: true }), ...noticeLines({ lines }, width)]} />
      </Box>
      <Hint
        parts={[...Object.entries(choices).map(([letter, [label]]) => `${letter} ${label}`), 'n cancels']}
        isUrgent
      />
    </>
  );
}

export function RemovalFoot({ question, removal }: { question: Question; removal: Removal }) {
  if (question.type === 'rescue') {
    const { session, error } = question;
    return (
      <ChoiceFoot
        question={`Save this under a rescue ref, and delete the session? ${messageOf(error)}`}
        lines={error instanceof RoamError ? error.details : undefined}
        choices={{ y: ['rescues and deletes', () => removal.rescue(session)] }}
        onClose={removal.dismiss}
      />
    );
  }
  const { title, sessions } = question;
  return (
    <ChoiceFoot
      question={`Stop and delete ${counted(sessions.length, 'session')} in “${title}”? Any with unsaved work is only stopped.`}
      lines={sessions.map(({ name }) => name)}
      choices={{
        y: ['deletes them', () => removal.endAll(sessions, true)],
        s: ['only stops them', () => removal.endAll(sessions, false)],
      }}
      onClose={removal.dismiss}
    />
  );
}

export function KeysFoot({ hints, onKey }: { hints: (string | false)[]; onKey(key: Key): void }) {
  useKeys(onKey);
  return <Hint parts={hints} />;
}
