import type { ReplyBox } from '@roam/dashboard/use-reply';
import type { Choice } from '@roam/protocol/agents';
import type { Dialog } from '@roam/protocol/schemas';
import { escapeHiddenCharacters } from '@roam/protocol/session-text';
import { MessageCircleQuestion, ShieldQuestionMark } from 'lucide-react';
import { Button } from 'react-aria-components';
import { hasRole } from '../../api/backend.ts';
import { usePressGuard } from './use-press-guard.ts';

const TITLES = { permission: 'Asks for permission', question: 'Has a question', setup: 'Needs setting up' };

interface QuestionProps {
  dialog: Dialog;
  box: ReplyBox;
  /** Called when the user picks the option that asks for a typed answer. */
  onCustomAnswer(): void;
}

/**
 * Shows an agent's open dialog. The buttons come after the whole text, so the user must scroll past the text to reach
 * them. Use the dialog's id as this component's React key.
 */
export function Question({ dialog, box, onCustomAnswer }: QuestionProps) {
  const { kind, text, tool, options, details, textOption, ask } = dialog;
  const guardedProps = usePressGuard(box.isAnswering || !hasRole('approve'));
  const typed = box.reply.type === 'answer' ? box.reply.choice : undefined;
  const picked = typeof typed === 'object' && 'option' in typed ? typed.option : undefined;
  const answerProps = (choice: Choice) => guardedProps(() => box.answer(choice));
  const title = ask ? 'Asks for a go-ahead' : TITLES[kind];

  return (
    <section className="question" aria-label={title}>
      <p className="question-title">
        {kind === 'permission' ? <ShieldQuestionMark /> : <MessageCircleQuestion />}
        {title}
      </p>
      <div className="question-text">
        <pre className={kind === 'permission' && !ask ? 'screen-text' : 'plain-text'}>
          {escapeHiddenCharacters(text)}
        </pre>
        {tool && <small className="muted">Its last tool call</small>}
        {tool && <pre className="screen-text">{escapeHiddenCharacters(tool)}</pre>}
      </div>
      {options.length > 0 && (
        <div className="question-options">
          {options.map((label, index) => (
            <Button
              key={`${index + 1}`}
              className={picked === index + 1 ? 'option picked' : 'option'}
              {...(index + 1 === textOption ? guardedProps(onCustomAnswer) : answerProps({ option: index + 1 }))}
            >
              <kbd>{index + 1}</kbd>{' '}
              <span>
                {label}
                {details?.[index] && <small className="muted"> {details[index]}</small>}
              </span>
            </Button>
          ))}
        </div>
      )}
      {!hasRole('approve') && <small className="muted">This link does not let you answer.</small>}
      {kind === 'setup' && options.length === 0 && hasRole('approve') && (
        <div className="form-actions">
          <Button className="button primary" {...answerProps('approve')}>
            Continue
          </Button>
        </div>
      )}
      {kind === 'permission' && hasRole('approve') && (
        <div className="form-actions">
          <Button className="button" {...answerProps('deny')}>
            Deny
          </Button>
          <Button className="button primary" {...answerProps('approve')}>
            Approve
          </Button>
        </div>
      )}
    </section>
  );
}
