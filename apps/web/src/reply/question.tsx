import { type ReplyBox, SETTLE_MS } from '@roam/dashboard/use-reply';
import type { Choice } from '@roam/protocol/agents';
import type { Dialog } from '@roam/protocol/schemas';
import { inFullView } from '@roam/protocol/session-view';
import { MessageCircleQuestion, ShieldQuestionMark } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from 'react-aria-components';

const TITLES = { permission: 'Asks for permission', question: 'Has a question', setup: 'Needs setting up' };

/** An open dialog. Its buttons come after all of its text. Give it the dialog's id as a key. */
export function Question({ dialog: { kind, text, tool, options }, box }: { dialog: Dialog; box: ReplyBox }) {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  const typed = box.reply.type === 'answer' ? box.reply.choice : undefined;
  const picked = typeof typed === 'object' && 'option' in typed ? typed.option : undefined;
  const answering = (choice: Choice) => ({
    isDisabled: !isSettled || box.isAnswering,
    onPress: () => box.answer(choice),
    preventFocusOnPress: true,
  });

  return (
    <section className="question" aria-label={TITLES[kind]}>
      <p className="question-title">
        {kind === 'permission' ? <ShieldQuestionMark /> : <MessageCircleQuestion />}
        {TITLES[kind]}
      </p>
      <div className="question-text">
        <pre className={kind === 'permission' ? 'screen-text' : 'plain-text'}>{inFullView(text)}</pre>
        {tool && <small className="muted">Its last tool call</small>}
        {tool && <pre className="screen-text">{inFullView(tool)}</pre>}
      </div>
      {options.length > 0 && (
        <div className="question-options">
          {options.map((label, index) => (
            <Button
              key={`${index + 1}`}
              className={picked === index + 1 ? 'option picked' : 'option'}
              {...answering({ option: index + 1 })}
            >
              <kbd>{index + 1}</kbd> {label}
            </Button>
          ))}
        </div>
      )}
      {kind === 'permission' && (
        <div className="form-actions">
          <Button className="button" {...answering('deny')}>
            Deny
          </Button>
          <Button className="button primary" {...answering('approve')}>
            Approve
          </Button>
        </div>
      )}
    </section>
  );
}
