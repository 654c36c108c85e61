import type { ReplyBox } from '@roam/dashboard/use-reply';
import { pickedOptions } from '@roam/protocol/dialog-text';
import type { Dialog } from '@roam/protocol/schemas';
import { Button } from 'react-aria-components';
import { hasRole } from '../../api/backend.ts';
import type { usePressGuard } from './use-press-guard.ts';

interface QuestionOptionsProps {
  dialog: Dialog;
  box: ReplyBox;
  guardedProps: ReturnType<typeof usePressGuard>;
  onCustomAnswer(): void;
}

/** A dialog's options: buttons that answer at once, or tick boxes if several can be chosen. */
export function QuestionOptions({ dialog, box, guardedProps, onCustomAnswer }: QuestionOptionsProps) {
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
    if (box.ticks && number !== textOption) {
      return (
        <label key={number} className={className}>
          <input
            type="checkbox"
            checked={box.ticks.includes(number)}
            disabled={!hasRole('approve') || box.obstacle !== undefined}
            onChange={() => box.toggleTick(number)}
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
