import type { ReplyBox } from '@roam/dashboard/use-reply';
import { pickedOptions } from '@roam/protocol/dialog-text';
import type { Dialog } from '@roam/protocol/schemas';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { hasRole } from '../../api/backend.ts';
import type { usePressGuard } from './use-press-guard.ts';

/** The options that the user has ticked on this page, and not yet submitted. Undefined unless the dialog is a checklist. */
export function useTicks({ ticked }: Dialog) {
  const [chosen, setChosen] = useState<number[]>();
  if (!ticked) return undefined;
  const numbers = chosen ?? ticked;
  const toggle = (number: number) =>
    setChosen(numbers.includes(number) ? numbers.filter((other) => other !== number) : [...numbers, number]);
  return { numbers, toggle };
}

interface QuestionOptionsProps {
  dialog: Dialog;
  box: ReplyBox;
  ticks: ReturnType<typeof useTicks>;
  guardedProps: ReturnType<typeof usePressGuard>;
  onCustomAnswer(): void;
}

/** A dialog's options: buttons that answer at once, or tick boxes if several can be chosen. */
export function QuestionOptions({ dialog, box, ticks, guardedProps, onCustomAnswer }: QuestionOptionsProps) {
  const { options, details, textOption } = dialog;
  if (options.length === 0) return null;
  const typed = pickedOptions(box.reply.type === 'answer' ? box.reply.choice : undefined);

  function renderOption(label: string, number: number) {
    const className = typed.includes(number) ? 'option picked' : 'option';
    const description = details?.[number - 1];
    const content = (
      <span>
        {label}
        {description && <small className="muted"> {description}</small>}
      </span>
    );
    if (ticks && number !== textOption) {
      return (
        <label key={number} className={className}>
          <input
            type="checkbox"
            checked={ticks.numbers.includes(number)}
            disabled={!hasRole('approve')}
            onChange={() => ticks.toggle(number)}
          />
          <kbd>{number}</kbd> {content}
        </label>
      );
    }
    const onPress = number === textOption ? onCustomAnswer : () => box.answer({ option: number });
    return (
      <Button key={number} className={className} {...guardedProps(onPress)}>
        <kbd>{number}</kbd> {content}
      </Button>
    );
  }

  return <div className="question-options">{options.map((label, index) => renderOption(label, index + 1))}</div>;
}
