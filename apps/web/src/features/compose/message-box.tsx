import type { Completion } from '@roam/dashboard/completion';
import { ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { AS_TYPED } from '../../ui/field.tsx';
import { matches } from '../../ui/keys.ts';
import { isPhone } from '../../ui/phone.ts';
import { Attachments, useDrops } from './attachments.tsx';
import type { Uploads } from './uploads.ts';
import { useCompletion } from './use-completion.tsx';

interface MessageBoxProps {
  label: string;
  placeholder: string;
  text: string;
  setText(text: string): void;
  complete?(before: string): Completion;
  /** Without these it takes no files. */
  uploads?: Uploads;
  /** It holds a line for a shell: a phone corrects nothing in it, and its return key sends it. */
  isLine?: boolean;
  /** What Tab puts in the empty box. */
  suggestion?: string;
  /** It has the focus, and gets whatever is typed while no other field has. */
  isMain: boolean;
  /** ↑ and ↓ are the page's, though there is text. */
  isFilter?: boolean;
  /** `isStrong` is with ⌘ or Ctrl. */
  onSubmit(isStrong: boolean): void;
  /** The row of buttons under the text. */
  children: ReactNode;
}

export function MessageBox(props: MessageBoxProps) {
  const { label, placeholder, text, setText, complete, uploads, suggestion, isMain, isFilter, isLine, onSubmit } =
    props;
  const input = useRef<HTMLTextAreaElement>(null);
  const completion = useCompletion(input, text, setText, complete);
  useDrops(input, (files) => {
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
    // On a phone, the keyboard would cover what the person came to read.
    if (!isMain || isPhone() || !box) return;
    box.focus({ preventScroll: true });
    box.setSelectionRange(box.value.length, box.value.length);
  }, [isMain]);

  useEffect(() => {
    if (!isMain) return;
    const claim = (event: globalThis.KeyboardEvent) => {
      const isCharacter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
      const isSpokenFor = (event.target as Element).closest('input, textarea, select, .backdrop, .popover');
      if ((isCharacter || matches('Mod+V', event)) && !event.defaultPrevented && !isSpokenFor) input.current?.focus();
    };
    addEventListener('keydown', claim);
    return () => removeEventListener('keydown', claim);
  }, [isMain]);

  /** Says whether the key was the box's own. */
  function handle({ key, shiftKey, altKey, ctrlKey, metaKey, nativeEvent, repeat }: KeyboardEvent): boolean {
    // Safari ends a composition before the Enter that confirms it, which then has this code.
    if (nativeEvent.isComposing || nativeEvent.keyCode === 229 || shiftKey || altKey) return false;
    const isStrong = ctrlKey || metaKey;
    if (!isStrong && completion.handle(key)) return true;
    if (key === 'Tab' && !text && suggestion) setText(suggestion);
    else if (key === 'Escape' && text) clear();
    else if (key !== 'Enter' || !(text || uploads?.files.length) || (isPhone() && !isStrong && !isLine)) return false;
    else if (!repeat) onSubmit(isStrong);
    return true;
  }

  /** As an edit, so that Undo brings the text back. */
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
        {...(isLine && { ...AS_TYPED, enterKeyHint: 'send' })}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          completion.setCursor(target.selectionStart);
        }}
        onSelect={({ currentTarget }) => completion.setCursor(currentTarget.selectionStart)}
        onBlur={() => completion.setCursor(undefined)}
        onKeyDown={(event) => handle(event) && event.preventDefault()}
        onPaste={(event) => {
          const { files, types } = event.clipboardData;
          // Office programs put a picture of the text beside the text.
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
