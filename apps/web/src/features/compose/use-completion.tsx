import { applyCompletion, type Completion, type CompletionOption } from '@roam/dashboard/completion';
import { type RefObject, useId, useState } from 'react';
import { flushSync } from 'react-dom';

const MAX_SHOWN = 8;

/** The completion list above a message box. The box keeps the focus while the user picks from the list. */
export function useCompletion(
  input: RefObject<HTMLTextAreaElement | null>,
  text: string,
  setText: (text: string) => void,
  complete?: (before: string) => Completion,
) {
  const id = useId();
  /** The cursor's position in the text. It is undefined while the box does not have the focus. */
  const [cursor, setCursor] = useState<number>();
  const [highlight, setHighlight] = useState({ text, index: 0 });
  const [dismissed, setDismissed] = useState<string>();
  const completion = cursor === undefined || dismissed === text ? undefined : complete?.(text.slice(0, cursor));
  const options = completion?.options ?? [];
  const active = highlight.text === text ? Math.min(highlight.index, options.length - 1) : 0;

  function choose(option: CompletionOption): void {
    if (!completion || cursor === undefined) return;
    const next = applyCompletion(text, cursor, completion, option);
    flushSync(() => {
      setText(next.text);
      setCursor(next.cursor);
    });
    input.current?.setSelectionRange(next.cursor, next.cursor);
  }

  /** Returns true if the list handled the key. */
  function handleKey(key: string): boolean {
    const chosen = options[active];
    if (!chosen) return false;
    if (key === 'ArrowDown' || key === 'ArrowUp')
      setHighlight({ text, index: (active + (key === 'ArrowUp' ? options.length - 1 : 1)) % options.length });
    else if (key === 'Tab' || key === 'Enter') choose(chosen);
    else if (key === 'Escape') setDismissed(text);
    else return false;
    return true;
  }

  const first = Math.max(active + 1 - MAX_SHOWN, 0);
  const list = options.length > 0 && (
    <div className="completions" role="listbox" aria-label="Completions" id={id} tabIndex={-1}>
      {options.slice(first, first + MAX_SHOWN).map((option, index) => (
        <div
          key={option.text}
          id={`${id}-${first + index}`}
          className="menu-item"
          role="option"
          tabIndex={-1}
          aria-selected={first + index === active}
          onMouseDown={(event) => {
            event.preventDefault();
            choose(option);
          }}
        >
          <span className="completion-text">{option.text}</span>
          <span className="muted truncated spacer">{option.detail}</span>
          <span className="tag">{option.kind}</span>
        </div>
      ))}
      {options.length > first + MAX_SHOWN && (
        <small className="muted menu-item" aria-hidden>
          {options.length - first - MAX_SHOWN} more. Type to narrow them.
        </small>
      )}
    </div>
  );
  const aria = list ? { 'aria-controls': id, 'aria-activedescendant': `${id}-${active}` } : {};
  return { list, aria, handleKey, setCursor };
}
