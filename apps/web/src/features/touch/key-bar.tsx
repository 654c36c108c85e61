import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, CornerDownLeft, Keyboard } from 'lucide-react';
import type { ReactNode } from 'react';

/** A modifier, written as the prefix of a key name: `C-` is Ctrl and `M-` is Alt. */
export type Modifier = 'C-' | 'M-';

interface KeyBarProps {
  held: Modifier[];
  isDirect: boolean;
  isDisabled: boolean;
  onKey(name: string): void;
  onModifier(modifier: Modifier): void;
  onDirect(): void;
}

/**
 * The keys that a phone's keyboard lacks. In portrait they form two rows, with the arrows arranged as on a keyboard.
 */
export function KeyBar({ held, isDirect, isDisabled, onKey, onModifier, onDirect }: KeyBarProps) {
  const button = (label: string, content: ReactNode, onClick: () => void, isPressed?: boolean) => (
    <button
      type="button"
      aria-label={label}
      aria-pressed={isPressed}
      // Keep the focus in the text box, so that the on-screen keyboard stays open.
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      {content}
    </button>
  );
  const key = (name: string, label: string, content: ReactNode = label) => button(label, content, () => onKey(name));
  const modifierKey = (name: Modifier, label: string) =>
    button(label, label, () => onModifier(name), held.includes(name));
  return (
    <fieldset className="key-bar" aria-label="Keys" disabled={isDisabled}>
      {key('Escape', 'Esc')}
      {key('Tab', 'Tab')}
      {key('BTab', 'Shift+Tab', '⇧Tab')}
      {key('Up', 'Up', <ArrowUp />)}
      {key('C-c', 'Ctrl+C', '^C')}
      {button('Type directly', <Keyboard />, onDirect, isDirect)}
      {modifierKey('C-', 'Ctrl')}
      {modifierKey('M-', 'Alt')}
      {key('Left', 'Left', <ArrowLeft />)}
      {key('Down', 'Down', <ArrowDown />)}
      {key('Right', 'Right', <ArrowRight />)}
      {key('Enter', 'Enter', <CornerDownLeft />)}
    </fieldset>
  );
}
