import type { Completion } from '@roam/dashboard/completion';
import { ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { NO_AUTOCORRECT } from '../../ui/field.tsx';
import { matchesShortcut } from '../../ui/keys.ts';
import { isPhone } from '../../ui/phone.ts';
import { Attachments, useFileDrop } from './attachments.tsx';
import type { Uploads } from './uploads.ts';
import { useCompletion } from './use-completion.tsx';

interface MessageBoxProps {
  label: string;
  placeholder: string;
  text: string;
  setText(text: string): void;
  complete?(before: string): Completion;
  /** If this is left out, the box does not accept files. */
  uploads?: Uploads;
  /** The box holds a line for a terminal. On a phone, autocorrect is off and the return key sends the line. */
  isLine?: boolean;
  /** The text that Tab puts into the empty box. */
  suggestion?: string;
  /** The box takes the focus when it appears, and receives whatever is typed while no other field has the focus. */
  isMain: boolean;
  /** The text is a filter, so ↑ and ↓ move through the list instead of through the text. */
  isFilter?: boolean;
  /** `withModifier` is true if ⌘ or Ctrl was held. */
  onSubmit(withModifier: boolean): void;
  /** The row of buttons under the text. */
  children: ReactNode;
}

export function MessageBox(props: MessageBoxProps) {
  const { label, placeholder, text, setText, complete, uploads, suggestion, isMain, isFilter, isLine, onSubmit } =
    props;
  const input = useRef<HTMLTextAreaElement>(null);
  const completion = useCompletion(input, text, setText, complete);
  useFileDrop(input, (files) => {
    uploads?.add(files);
    input.current?.focus();
  });

  useLayoutEffect(() => {
    const box = input.current;
    if (!box) return;
    box.style.height = '';
    if (text) box.style.height = `${box.scrollHeight}px`;
  }, [text]);

  useLayoutEffect(() => {
    const box = input.current;
    // Do not focus on a phone, because the on-screen keyboard would cover what the user came to read.
    if (!isMain || isPhone() || !box) return;
    box.focus({ preventScroll: true });
    box.setSelectionRange(box.value.length, box.value.length);
  }, [isMain]);

  useEffect(() => {
    if (!isMain) return;
    const captureTyping = (event: globalThis.KeyboardEvent) => {
      const isCharacter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
      const isInOtherControl = (event.target as Element).closest('input, textarea, select, .backdrop, .popover');
      if ((isCharacter || matchesShortcut('Mod+V', event)) && !event.defaultPrevented && !isInOtherControl)
        input.current?.focus();
    };
    addEventListener('keydown', captureTyping);
    return () => removeEventListener('keydown', captureTyping);
  }, [isMain]);

  /** Returns true if the box handled the key. */
  function handleKey({ key, shiftKey, altKey, ctrlKey, metaKey, nativeEvent, repeat }: KeyboardEvent): boolean {
    // Safari ends an IME composition before it sends the Enter that confirms it. That Enter has the key code 229.
    if (nativeEvent.isComposing || nativeEvent.keyCode === 229 || shiftKey || altKey) return false;
    const withModifier = ctrlKey || metaKey;
    if (!withModifier && completion.handleKey(key)) return true;
    if (key === 'Tab' && !text && suggestion) {
      setText(suggestion);
      return true;
    }
    if (key === 'Escape' && text) {
      clear();
      return true;
    }
    const hasContent = Boolean(text || uploads?.files.length);
    // A phone has no Shift+Enter, so its return key starts a new line.
    const isNewline = isPhone() && !withModifier && !isLine;
    if (key !== 'Enter' || !hasContent || isNewline) return false;
    if (!repeat) onSubmit(withModifier);
    return true;
  }

  /** Clears the box with an editing command, so that Undo brings the text back. */
  function clear(): void {
    input.current?.select();
    document.execCommand('delete');
  }

  return (
    <div className="message-box">
      {completion.list}
      {uploads && <Attachments uploads={uploads} />}
      <textarea
        ref={input}
        rows={1}
        aria-label={label}
        aria-autocomplete="list"
        {...completion.aria}
        data-passes={isFilter ? 'arrows' : 'when-empty'}
        placeholder={placeholder}
        {...(isLine && { ...NO_AUTOCORRECT, enterKeyHint: 'send' })}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          completion.setCursor(target.selectionStart);
        }}
        onSelect={({ currentTarget }) => completion.setCursor(currentTarget.selectionStart)}
        onBlur={() => completion.setCursor(undefined)}
        onKeyDown={(event) => handleKey(event) && event.preventDefault()}
        onPaste={(event) => {
          const { files, types } = event.clipboardData;
          // Office programs copy a picture of the text along with the text. Paste the text in that case.
          if (!uploads || files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
          event.preventDefault();
          uploads.add([...files]);
        }}
      />
      <div className="message-tools">{props.children}</div>
    </div>
  );
}

export function SendButton({ label, ...button }: { label: string; isDisabled: boolean; onPress(): void }) {
  return (
    <Button className="button primary send" aria-label={label} preventFocusOnPress {...button}>
      <ArrowUp />
    </Button>
  );
}
