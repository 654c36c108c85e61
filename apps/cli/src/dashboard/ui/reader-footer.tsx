import { useState } from 'react';
import { type Actions, isCloseKey, runAction } from '../../terminal/keys.ts';
import { useKeys } from './context.ts';
import { Hint, type Hints } from './hint.tsx';
import { KeysFooter } from './prompt-footers.tsx';
import { TextBox, useText } from './text-box.tsx';
import type { Reader } from './use-reader.ts';

type Search = ReturnType<typeof useSearch>;

/** The text to find in a reader, and whether the user is still typing it. */
export function useSearch(initial = '') {
  const [text, setText] = useState(initial);
  const [isTyping, setTyping] = useState(false);
  return {
    text,
    isTyping,
    setText: (typed: string) => setText(typed.replaceAll('\n', ' ')),
    setTyping,
    /** Whether the user began this search, as opposed to the view opening with it. */
    isOwn: text !== initial,
    reset(opensBox: boolean): void {
      setText('');
      setTyping(opensBox);
    },
  };
}

function SearchFooter({ reader, search }: { reader: Reader; search: Search }) {
  const state = useText(search.text, search.setText);
  useKeys((key) => {
    const actions: Actions = {
      enter: () => search.setTyping(false),
      escape: () => search.reset(false),
      'ctrl+c': () => search.reset(false),
      down: () => reader.stepMatch(1),
      up: () => reader.stepMatch(-1),
    };
    return runAction(actions, key) || state.handle(key);
  });
  return (
    <>
      <TextBox state={state} mark="/" placeholder="Text to find" />
      <Hint parts={[search.text && reader.matchText, '↑↓ other matches', 'Enter keeps it', 'Esc cancels']} />
    </>
  );
}

interface ReaderFooterProps {
  reader: Reader;
  search: Search;
  /** The view's own keys. */
  actions: Actions;
  hints: Hints;
  onClose(): void;
}

/** The footer of a view with long text. It adds the keys that scroll, search and close to the view's own. */
export function ReaderFooter({ reader, search, actions, hints, onClose }: ReaderFooterProps) {
  if (search.isTyping) return <SearchFooter reader={reader} search={search} />;
  const hasOwnSearch = search.text !== '' && search.isOwn;
  const all: Actions = {
    ...actions,
    '/': () => search.reset(true),
    'ctrl+f': () => search.reset(true),
    escape: () => (hasOwnSearch ? search.reset(false) : onClose()),
  };
  return (
    <KeysFooter
      hints={
        search.text
          ? [reader.matchText, 'n next', 'N previous', ...hints, hasOwnSearch ? 'Esc clears' : 'Esc closes']
          : [...hints, '/ finds', reader.position, '? help · Esc closes']
      }
      onKey={(key) => runAction(all, key) || (isCloseKey(key) ? onClose() : reader.handle(key))}
    />
  );
}
