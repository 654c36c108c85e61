import { awaitsMachine, isReadable, unreadableText } from '@roam/dashboard/availability';
import { useBackend } from '@roam/dashboard/backend';
import { answerHint, screenReason, suggestionFor } from '@roam/dashboard/reply';
import { locationText, processStatusText, stateLabel } from '@roam/dashboard/row-text';
import { forgetShellRun } from '@roam/dashboard/shell-run';
import { useHasMachines } from '@roam/dashboard/use-machines';
import { useReply } from '@roam/dashboard/use-reply';
import { useLastReplyOrScreen, useMarkSeen } from '@roam/dashboard/use-session-data';
import { moveText } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { workText } from '@roam/protocol/work-text';
import { Text } from 'ink';
import { useMemo, useState } from 'react';
import { textForFiles } from '../../server/upload-files.ts';
import { clip } from '../../terminal/fit-text.ts';
import type { Key } from '../../terminal/keys.ts';
import { attachedLines } from '../files/files-footer.tsx';
import { useAttachments } from '../files/use-attachments.ts';
import { useFileKeys } from '../files/use-file-keys.tsx';
import { stateMark, withTilde } from '../list/row-line.tsx';
import { useIsVisible, useSize, useTty } from '../ui/context.ts';
import { type Controls, isAltEnter } from '../ui/controls.ts';
import { editInExternalEditor } from '../ui/external-editor.ts';
import { type Line, Lines, toLines } from '../ui/lines.tsx';
import { noticeLines } from '../ui/notice-lines.ts';
import { FooterPanel, KeysFooter } from '../ui/prompt-footers.tsx';
import { TextBox, textBoxHeight, useText } from '../ui/text-box.tsx';
import { dialogLines, inboxLines, shellLines } from './peek-lines.ts';
import { lastDismissible } from './unsent-lines.ts';
import { DIALOG_KEYS_HINTS, useDialogKeys } from './use-dialog-keys.ts';

/** The rows taken by the dashboard's heading, the peek's border and title, and the hints. */
const FRAME_ROWS = 5;

function screenLines(
  session: Session,
  { lines, error }: ReturnType<typeof useLastReplyOrScreen>,
  width: number,
): Line[] {
  if (lines?.length) return lines.map((line) => ({ text: clip(line, width) }));
  if (!isReadable(session)) return toLines(unreadableText(session, 'latest output'), width, { dimColor: true });
  if (error) return noticeLines({ error }, width);
  return [{ text: lines ? 'No output yet. Enter attaches.' : 'Loading…', dimColor: true }];
}

/** Says where the session is, if it is not simply running on its machine. */
function whereaboutsText(session: Session, obstacle: string | undefined): string | undefined {
  if (awaitsMachine(session)) return session.summary ?? obstacle;
  if (obstacle) return `${obstacle}. Messages wait for it, but keys and answers do not.`;
  return session.move ? `${moveText(session.move)}. Alt+G cancels that.` : undefined;
}

/** The peek: a session's dialog, latest reply or screen, with an input box to answer or reply without attaching. */
export function PeekFooter({ session, now, controls }: { session: Session; now: number; controls: Controls }) {
  const { screen } = useTty();
  const { unsent } = useBackend();
  const { cols, rows } = useSize();
  const { list, notices, warning } = controls;
  const attachments = useAttachments(session.id, notices);
  const { files } = attachments;
  const box = useReply(session, notices, attachments.toSend);
  const { text, reply, shellRun, messages } = box;
  const state = useText(text, box.setText, box.complete);
  const refusal = (!session.agent || text.startsWith('!')) && 'Only a message to an agent takes files.';
  const fileKeys = useFileKeys({ attachments, notices, refusal, insert: state.insertWord, send });
  const isEmpty = !text && files.length === 0;
  const latest = useLastReplyOrScreen(session);
  const dialogKeys = useDialogKeys(session, box);
  useMarkSeen(session, useIsVisible());

  const width = cols - 2;
  const dialog = shellRun ? null : session.prompt;
  const attached = attachedLines(files, width);
  const inbox = [
    ...inboxLines(messages, width).slice(0, Math.max(Math.floor(rows / 4) - attached.length, 0)),
    ...attached,
  ];
  const reason = whereaboutsText(session, box.obstacle) ?? (dialog && screenReason(session));
  const reasonLines = reason ? toLines(reason, width, { color: 'yellow' }) : [];
  const longText = useMemo(
    () => (shellRun ? shellLines(shellRun, width) : latest.reply && toLines(latest.reply, width)),
    [shellRun, latest.reply, width],
  );
  const body = dialog
    ? (dialogKeys.lines ?? dialogLines(dialog, reply, width))
    : longText || screenLines(session, latest, width);
  // A dialog may use the whole screen. Anything else gets about half.
  const freeRows =
    rows - FRAME_ROWS - controls.noticeHeight - reasonLines.length - inbox.length - textBoxHeight(state, cols);
  const bodyRows = Math.max(dialog ? freeRows : Math.min(freeRows, Math.floor(rows / 2)), 2);
  const page = body.length > bodyRows ? bodyRows - 1 : bodyRows;
  const lastTop = Math.max(body.length - page, 0);

  const subject = (dialogKeys.lines && 'screen') ?? dialog?.id ?? shellRun?.name ?? latest.reply;
  const [scroll, setScroll] = useState<{ subject: unknown; top: number; hasReadAll: boolean }>();
  const currentScroll = scroll?.subject === subject ? scroll : undefined;
  const top = Math.min(currentScroll?.top ?? (dialog && !dialogKeys.lines ? 0 : lastTop), lastTop);
  // A permission dialog cannot be approved until the user has scrolled to its end.
  const isUnread =
    !box.obstacle &&
    session.prompt?.kind === 'permission' &&
    (!dialog || (top < lastTop && !currentScroll?.hasReadAll));
  const isApprovingUnread = isUnread && reply.type === 'answer' && reply.choice !== 'deny';
  const suggestion = suggestionFor(session, latest.reply);
  const queued = messages.filter(({ status }) => status === 'queued');

  function turnPage(direction: number): void {
    const next = Math.max(Math.min(top + direction * page, lastTop), 0);
    setScroll({ subject, top: next, hasReadAll: next === lastTop || Boolean(currentScroll?.hasReadAll) });
  }

  function send(now: boolean): void {
    box.send(now);
    if (reply.type === 'message') attachments.remove(files);
  }

  function submit(now: boolean): unknown {
    if (reply.type === 'shell') return send(now);
    if (!text.trim()) box.setText(textForFiles(files) ?? '');
    return fileKeys.submit(now);
  }

  const clear = () => (text ? box.setText('') : attachments.remove(files));

  function close(): void {
    if (!isEmpty) clear();
    else if (shellRun) forgetShellRun(session.id);
    else list.setPeeking(false);
  }

  function handle(key: Key): unknown {
    const { name } = key;
    const [first, last] = [queued[0], queued.at(-1)];
    if (dialogKeys.handle(key) || fileKeys.handle(key)) return;
    if (isEmpty && key.text === ' ' && name === 'text') return list.setPeeking(false);
    if (!text && key.text === '?' && name === 'text') return controls.handle(key, false);
    if (state.handle(key)) return;
    if (name === 'enter' && isApprovingUnread) return dialog ? turnPage(1) : forgetShellRun(session.id);
    if ((name === 'enter' || isAltEnter(key)) && (reply.type !== 'empty' || files.length > 0))
      return submit(isAltEnter(key));
    if (name === 'enter' || name === 'right') return controls.attach(session);
    if (name === 'tab') return !text && suggestion && box.setText(suggestion);
    if (name === 'up' || name === 'down') return list.moveRow(name === 'up' ? -1 : 1);
    if (name === 'pageup' || name === 'pagedown') return turnPage(name === 'pageup' ? -1 : 1);
    if (name === 'ctrl+g') return notices.attempt(editInExternalEditor(screen, text).then(box.setText));
    if (name === 'alt+c' && last && !lastDismissible(unsent.rows.value)) return box.cancel(last);
    if (name === 'alt+r') return first && box.release(first);
    if (name === 'escape' || name === 'left') return close();
    if (name === 'ctrl+c') clear();
    return controls.handle(key, !isEmpty);
  }

  const hints = (): (string | false)[] => {
    if (dialogKeys.isActive) return DIALOG_KEYS_HINTS;
    if (box.isAnswering) return ['Answering…'];
    if (state.options.length > 0) return ['↑↓ choose', 'Tab or Enter takes it', 'Esc closes'];
    if (isApprovingUnread) return ['Read all of it first: Enter shows the rest', 'Esc clears'];
    const interrupts =
      reply.type === 'message' && session.agent !== null && !box.obstacle && 'Alt+Enter interrupts and sends';
    if (reply.type !== 'empty') return [`Enter ${box.effect}`, interrupts, 'Esc clears'];
    if (files.length > 0) return ['Enter sends the files', 'Esc clears'];
    if (box.obstacle) return [queued.length > 0 && 'Alt+C cancels a message', '↑↓ move', 'Esc closes'];
    return [
      dialog?.needsKeys === true && 'Ctrl+K presses keys in it',
      hasEnded(session) ? 'Enter starts it again' : 'Enter attaches',
      queued.length > 0 && 'Alt+C cancels a message',
      queued.some(({ held }) => held?.reason === 'draft' || held?.reason === 'no-input-box') && 'Alt+R releases it',
      session.merged && 'Alt+Z archives',
      'Ctrl+N next',
      session.changes?.files ? 'Ctrl+D reviews' : false,
      session.agent !== null && 'Alt+V conversation',
      '! shell',
      '/ command',
      'Esc closes',
    ];
  };

  const [mark, color] = stateMark(session);
  const facts = [
    stateLabel(session),
    processStatusText(session, now),
    useHasMachines() && `on ${session.machine}`,
    session.agent,
    withTilde(locationText(session)),
    workText(session),
  ];
  const position = `Lines ${top + 1}–${top + page} of ${body.length} · PgUp and PgDn scroll`;
  if (fileKeys.filesFooter) return fileKeys.filesFooter;
  return (
    <>
      <FooterPanel>
        <Text wrap="truncate">
          <Text color={color}>{`${mark} `}</Text>
          <Text bold>{clip(session.name, width / 2)}</Text>
          <Text dimColor>{clip(`  ${facts.filter(Boolean).join(' · ')}`, width)}</Text>
        </Text>
        <Lines lines={reasonLines} />
        <Lines lines={body.slice(top, top + page)} />
        {lastTop > 0 && (
          <Lines lines={[{ text: position, ...(isUnread ? { color: 'yellow' } : { dimColor: true }) }]} />
        )}
        <Lines lines={inbox} />
      </FooterPanel>
      <TextBox
        state={state}
        mark="›"
        placeholder={box.obstacle ? 'A message for later' : placeholderFor(session, suggestion)}
      />
      {fileKeys.waitingFooter ?? (
        <KeysFooter
          hints={warning ? [warning] : hints()}
          isUrgent={warning !== undefined || isApprovingUnread}
          onKey={handle}
        />
      )}
    </>
  );
}

export const hasEnded = ({ process, dormant }: Session) => process === 'exited' && !dormant;

function placeholderFor({ prompt, agent }: Session, suggestion: string | undefined): string {
  if (prompt) return answerHint(prompt);
  if (suggestion) return `${suggestion}  (Tab takes this)`;
  return agent ? 'Reply' : 'A line to type into it';
}
