import { obstacleOf } from '@roam/dashboard/availability';
import { useDraft } from '@roam/dashboard/use-draft';
import { encodeKey } from '@roam/protocol/key-names';
import type { Session } from '@roam/protocol/schemas';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { live } from '../../api/live-sessions.ts';
import { notices } from '../../ui/toasts.tsx';
import { MessageBox, SendButton } from '../compose/message-box.tsx';
import { PasswordBox } from '../reply/password-box.tsx';
import type { SessionTerminal } from '../terminal/session-terminal.ts';
import { type DirectField, DirectInput } from './direct-input.tsx';
import { KeyBar, type Modifier } from './key-bar.tsx';
import { useAsksPassword } from './use-asks-password.ts';

interface TouchInputProps {
  session: Session;
  source: SessionTerminal;
  isLive: boolean;
  /** The reply form, which is shown if the session runs an agent. */
  form: ReactNode;
}

/** The terminal input on a phone: a text box or a field for direct typing, and a bar of special keys. */
export function TouchInput({ session, source, isLive, form }: TouchInputProps) {
  const { terminal } = source;
  const direct = useRef<DirectField>(null);
  const focusBefore = useRef<Element>(null);
  const [isDirect, setDirect] = useState(false);
  const [held, setHeld] = useState<Modifier[]>([]);
  const { asksPassword, recheck } = useAsksPassword(session, terminal);
  const canType = isLive && session.process === 'alive';

  /**
   * Sets the held modifiers. While any is held, the direct field has the focus, so that the next letter does not go
   * into the draft.
   */
  function hold(next: Modifier[]): void {
    if (held.length === 0) focusBefore.current = document.activeElement;
    flushSync(() => setHeld(next));
    direct.current?.reset();
    if (next.length > 0) direct.current?.focus();
    else if (focusBefore.current instanceof HTMLElement) focusBefore.current.focus();
  }

  function press(name: string): void {
    terminal.input(encodeKey(held.join('') + name, terminal.modes.applicationCursorKeysMode));
    direct.current?.reset();
    if (held.length > 0) hold([]);
  }

  function type(text: string): void {
    if (held.length === 0) {
      if (text) terminal.input(text);
      return;
    }
    // The held modifiers apply to the first character only.
    const [first, ...rest] = text;
    if (first) press(first);
    if (rest.length > 0) terminal.input(rest.join(''));
  }

  function toggleDirect(): void {
    flushSync(() => setDirect(!isDirect));
    if (!isDirect) direct.current?.focus();
  }

  const chord = held.map((modifier) => (modifier === 'C-' ? 'Ctrl+' : 'Alt+')).join('');
  return (
    <div className={isDirect || chord ? 'touch-input is-direct' : 'touch-input'}>
      {session.agent ? (
        form
      ) : (
        <PasswordBox
          sessionId={session.id}
          isAsked={asksPassword}
          canSend={canType}
          onSend={(text) => source.typeLine(text)}
        >
          <LineBox sessionId={session.id} source={source} canType={canType} onStart={recheck} />
        </PasswordBox>
      )}
      <DirectInput
        ref={direct}
        isPassword={asksPassword}
        label={chord ? `${chord}…` : 'Typing directly'}
        onText={type}
        onKey={press}
      />
      <KeyBar
        held={held}
        isDirect={isDirect}
        isDisabled={obstacleOf(session) !== undefined}
        onKey={press}
        onModifier={(modifier) =>
          hold(held.includes(modifier) ? held.filter((other) => other !== modifier) : [...held, modifier])
        }
        onDirect={toggleDirect}
      />
    </div>
  );
}

interface LineBoxProps {
  sessionId: string;
  source: SessionTerminal;
  canType: boolean;
  /** Called at a line's first character. A program can turn echo off without printing anything. */
  onStart(): void;
}

/** The text box for a program that is not an agent. Its line is sent as keystrokes, which the server never stores. */
function LineBox({ sessionId, source, canType, onStart }: LineBoxProps) {
  const draft = useDraft(sessionId);
  const { text } = draft;
  const canSend = canType && text !== '';
  async function send(): Promise<void> {
    if (!canSend) return;
    draft.set('');
    const outcome = await source.typeLine(text);
    // Put the line back only if it certainly did not run. Otherwise sending it again could run it twice.
    if (outcome === 'dropped') draft.putBack(text);
    if (outcome === 'unknown')
      notices.show({ text: 'The connection was lost, so this line may have run:', lines: [text] });
  }
  function setText(next: string): void {
    if (text === '') onStart();
    draft.set(next);
    live.reportTyping();
  }
  return (
    <MessageBox label="Line" placeholder="A line to type" text={text} setText={setText} isMain isLine onSubmit={send}>
      <SendButton label="Send" isDisabled={!canSend} onPress={send} />
    </MessageBox>
  );
}
