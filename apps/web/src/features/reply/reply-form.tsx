import { answerHint, suggestionFor } from '@roam/dashboard/reply';
import type { ReplyBox } from '@roam/dashboard/use-reply';
import type { Session } from '@roam/protocol/schemas';
import { Zap } from 'lucide-react';
import { Button } from 'react-aria-components';
import { backend, hasRole } from '../../api/backend.ts';
import { Keys } from '../../ui/keys-view.tsx';
import { isPhone } from '../../ui/phone.ts';
import { AttachButton } from '../compose/attachments.tsx';
import { MessageBox, SendButton } from '../compose/message-box.tsx';
import type { Uploads } from '../compose/uploads.ts';

interface ReplyFormProps {
  session: Session;
  box: ReplyBox;
  uploads: Uploads;
  lastReply: string | undefined;
  /** If `now` is true, the agent is interrupted first. */
  onSend(now: boolean): void;
}

function placeholderText({ prompt, agent }: Session): string {
  const isAsked = prompt && hasRole('approve');
  if (isAsked && prompt.kind === 'permission' && prompt.textOption && isPhone()) return 'Say what to change';
  if (isAsked && prompt.needsKeys && prompt.kind !== 'permission' && isPhone()) return 'Text for the dialog';
  if (isAsked && prompt.kind === 'question') return isPhone() ? 'Your own answer' : answerHint(prompt);
  if (!hasRole('drive')) return 'Propose a message';
  if (isPhone() || backend.guest) return agent ? 'Reply' : 'A line to type';
  if (isAsked) return answerHint(prompt);
  return agent
    ? 'Reply, send a /command, or start with ! for a shell command'
    : 'Type a line for the program, or start with ! for a shell command';
}

function hintText(effect: string): string {
  if (!effect) return '';
  if (!isPhone()) return `Enter ${effect}`;
  // A phone has little room, so it shows a hint only if the Send button does something other than send.
  return effect === 'sends this' ? '' : `Send ${effect}`;
}

export function ReplyForm({ session, box, uploads, lastReply, onSend }: ReplyFormProps) {
  const { prompt, agent, state } = session;
  const { reply, effect } = box;
  // Guests get no suggestion. Nor does a phone at a dialog, where the user taps the options directly.
  const suggestion = backend.guest || (prompt && isPhone()) ? undefined : suggestionFor(session, lastReply);
  const hint = hintText(effect);
  return (
    <MessageBox
      label="Reply"
      placeholder={box.obstacle ? 'A message for later' : placeholderText(session)}
      text={box.text}
      setText={box.setText}
      complete={box.complete}
      uploads={backend.guest ? undefined : uploads}
      suggestion={suggestion}
      isMain
      onSubmit={onSend}
    >
      <div className="message-aside">
        {!box.text && suggestion && (
          <Button
            className="button quiet chip"
            onPress={() => box.setText(suggestion)}
            excludeFromTabOrder
            preventFocusOnPress
          >
            {!isPhone() && <Keys keys="Tab" />}
            <span className="truncated">{prompt?.options[Number(suggestion) - 1] ?? suggestion}</span>
          </Button>
        )}
        <span className="message-hint truncated">{box.isAnswering ? 'Answering…' : hint}</span>
        {agent && !box.obstacle && reply.type === 'message' && (state === 'working' || prompt) && (
          <Button
            className="button quiet chip"
            aria-label="Interrupt and send"
            onPress={() => onSend(true)}
            preventFocusOnPress
          >
            <Zap />
            Interrupt
          </Button>
        )}
      </div>
      {!backend.guest && <AttachButton uploads={uploads} />}
      <SendButton
        label={hasRole('drive') || reply.type === 'answer' ? 'Send' : 'Propose'}
        isDisabled={
          reply.type === 'empty' || reply.type === 'stale' || (box.obstacle !== undefined && reply.type !== 'message')
        }
        onPress={() => onSend(false)}
      />
    </MessageBox>
  );
}
