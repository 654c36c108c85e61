import { useDraft } from '@roam/dashboard/use-draft';
import { Eye, EyeOff } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { NO_AUTOCORRECT } from '../../ui/field.tsx';
import { SendButton } from '../compose/message-box.tsx';

interface PasswordBoxProps {
  sessionId: string;
  isAsked: boolean;
  canSend: boolean;
  onSend(password: string): void;
  /** The ordinary text box. */
  children: ReactNode;
}

/**
 * Puts a masked field in place of a session's text box while the program asks for a password. Its text is kept in memory
 * only, and stays masked until it is sent or erased, even if the prompt goes away.
 */
export function PasswordBox({ sessionId, isAsked, canSend, onSend, children }: PasswordBoxProps) {
  const draft = useDraft(sessionId);
  const [password, setPassword] = useState('');
  const [isRevealed, setRevealed] = useState(false);
  const area = useRef<HTMLDivElement>(null);
  const isMasked = isAsked || password !== '';
  // This is read while rendering, because the field that had the focus is gone afterwards.
  const hadFocus = area.current?.contains(document.activeElement) ?? false;

  useLayoutEffect(() => {
    setRevealed(false);
    if (!hadFocus) return;
    area.current?.querySelector<HTMLElement>('input:not([type=file]), textarea')?.focus();
    if (!isMasked) return;
    // The user may have begun the password before the prompt was known here.
    setPassword(draft.text);
    draft.set('');
  }, [isMasked]);

  function send(): void {
    if (!canSend) return;
    setPassword('');
    setRevealed(false);
    onSend(password);
  }

  return (
    <div className="line-box" ref={area}>
      {isMasked ? (
        <div className="message-box password-box">
          <input
            type={isRevealed ? 'text' : 'password'}
            aria-label="Line with the password"
            placeholder="Password"
            autoComplete="off"
            enterKeyHint="send"
            {...NO_AUTOCORRECT}
            value={password}
            onChange={({ target }) => setPassword(target.value)}
            onKeyDown={({ key, repeat, nativeEvent }) =>
              key === 'Enter' && !repeat && !nativeEvent.isComposing && send()
            }
          />
          <Button
            className="button quiet"
            aria-label={isRevealed ? 'Hide the password' : 'Show the password'}
            onPress={() => setRevealed(!isRevealed)}
            preventFocusOnPress
          >
            {isRevealed ? <EyeOff /> : <Eye />}
          </Button>
          <SendButton label="Send" isDisabled={!canSend} onPress={send} />
        </div>
      ) : (
        children
      )}
    </div>
  );
}
