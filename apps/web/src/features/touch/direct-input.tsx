import { type KeyboardEvent, type Ref, useImperativeHandle, useRef, useState } from 'react';
import { NO_AUTOCORRECT } from '../../ui/field.tsx';
import { editBetween } from './field-edits.ts';

export interface DirectField {
  focus(): void;
  /** Empties the field. Call this when the program's input line may no longer match what was typed here. */
  reset(): void;
}

interface DirectInputProps {
  ref: Ref<DirectField>;
  label: string;
  /** Keeps the keyboard from showing and learning what is typed. */
  isPassword: boolean;
  onText(text: string): void;
  /** `name` is a key name in the format of `roam keys`. */
  onKey(name: string): void;
}

const NAMED_KEYS = /^(Enter|Escape|Tab|Backspace|Delete|Home|End|PageUp|PageDown|Arrow\w+|F\d+)$/;

/**
 * A field that sends each character to the terminal as it is typed. The text is hidden, because it may be a password.
 */
export function DirectInput({ ref, label, isPassword, onText, onKey }: DirectInputProps) {
  const field = useRef<HTMLInputElement>(null);
  const sent = useRef('');
  const [composing, setComposing] = useState('');

  function reset(): void {
    sent.current = '';
    if (field.current) field.current.value = '';
  }
  useImperativeHandle(ref, () => ({ focus: () => field.current?.focus(), reset }));

  function sendEdit(isComposing: boolean): void {
    const value = field.current?.value ?? '';
    const { erased, text } = editBetween(sent.current, value);
    // Android composes even ASCII words, and those are sent letter by letter. Other scripts wait for the composition to
    // end.
    const isUnfinished = isComposing && /[^ -~]/.test(text);
    setComposing(isUnfinished ? text : '');
    if (isUnfinished) return;
    sent.current = value;
    if (erased > 0 || text) onText('\x7f'.repeat(erased) + text);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, altKey, shiftKey, metaKey, nativeEvent } = event;
    const isEdit = key === 'Backspace' && sent.current !== '';
    const isKey = NAMED_KEYS.test(key) || (ctrlKey && key.length === 1 && !altKey);
    if (nativeEvent.isComposing || metaKey || isEdit || !isKey) return;
    event.preventDefault();
    onKey(`${ctrlKey ? 'C-' : ''}${altKey ? 'M-' : ''}${shiftKey ? 'S-' : ''}${key.replace('Arrow', '')}`);
  }

  return (
    <label className="direct-input">
      <span className={composing ? undefined : 'muted'}>{composing || label}</span>
      <input
        ref={field}
        type={isPassword ? 'password' : 'text'}
        aria-label="Type into the terminal"
        autoComplete="off"
        {...NO_AUTOCORRECT}
        onInput={({ nativeEvent }) => sendEdit((nativeEvent as InputEvent).isComposing)}
        onCompositionEnd={() => sendEdit(false)}
        onKeyDown={onKeyDown}
        onBlur={reset}
      />
    </label>
  );
}
