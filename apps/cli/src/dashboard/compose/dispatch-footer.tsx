import { describeRequest } from '@roam/dashboard/dispatch-input';
import { mayRunElsewhere } from '@roam/dashboard/machine-choice';
import { archiveFilterIn } from '@roam/dashboard/row-text';
import type { DispatchInput } from '@roam/dashboard/use-dispatch-input';
import { DISPATCH_BOX } from '@roam/dashboard/use-draft';
import { qualifiedName } from '@roam/protocol/machine-text';
import { clampSize } from '@roam/protocol/terminal';
import type { Key } from '../../terminal/keys.ts';
import { attachedLines } from '../files/files-footer.tsx';
import { useAttachments } from '../files/use-attachments.ts';
import { useFileKeys } from '../files/use-file-keys.tsx';
import { withTilde } from '../list/row-line.tsx';
import { useSize, useTty } from '../ui/context.ts';
import { type Controls, isAltEnter } from '../ui/controls.ts';
import { editInExternalEditor } from '../ui/external-editor.ts';
import { FixedLines } from '../ui/pager-view.tsx';
import { KeysFooter } from '../ui/prompt-footers.tsx';
import { TextBox, useText } from '../ui/text-box.tsx';
import { optionsLines } from './options-footer.tsx';

/** The default footer: the input for dispatching and filtering. It also handles the keys of the list above it. */
export function DispatchFooter({ box, controls }: { box: DispatchInput; controls: Controls }) {
  const { screen, cwd } = useTty();
  const size = useSize();
  const { list, notices, warning } = controls;
  const { text, setText, parsed } = box;
  const state = useText(text, setText, box.complete);
  const attachments = useAttachments(DISPATCH_BOX, notices);
  const isFilter = parsed.type === 'filter' || parsed.type === 'pull-request';
  const refusal = isFilter && 'A filter takes no files. Esc clears it.';
  const fileKeys = useFileKeys({ attachments, notices, refusal, insert: state.insertWord, send: dispatch });
  const hasFiles = attachments.files.length > 0;

  async function dispatch(shouldAttach: boolean): Promise<void> {
    notices.show({ text: 'Dispatching…' });
    const sending = box.dispatch({ size: clampSize(size) }, { files: attachments.toSend });
    attachments.remove(attachments.files);
    const session = await notices.attempt(sending);
    if (!session) return;
    notices.show({ text: `Dispatched “${qualifiedName(session)}”.`, lines: session.warnings });
    list.selectUnlessPeeking(session.id);
    if (shouldAttach) controls.attach(session);
  }

  function open(): void {
    const filter = archiveFilterIn(parsed);
    if (filter !== undefined) {
      setText('');
      controls.openView({ type: 'archive', filter });
      return;
    }
    if ((parsed.type === 'pull-request' || parsed.type === 'session') && list.session) setText('');
    if (list.session) controls.attach(list.session);
    else if (list.selected) list.toggle(list.selected);
  }

  function submit(isAlt: boolean): unknown {
    if (parsed.type === 'dispatch' || (parsed.type === 'session' && isAlt)) return fileKeys.submit(isAlt);
    return hasFiles && parsed.type === 'empty'
      ? notices.show({ text: 'Describe a task to go with the files.' })
      : open();
  }

  function handle(key: Key): unknown {
    const { name } = key;
    const isEmpty = !text && !hasFiles;
    if (fileKeys.handle(key)) return;
    if (isEmpty && key.text === ' ' && name === 'text') return list.session ? list.setPeeking(true) : open();
    if (!text && key.text === '?' && name === 'text') return controls.handle(key, false);
    if (state.handle(key)) return;
    if (name === 'enter' || isAltEnter(key)) return submit(isAltEnter(key));
    if (name === 'right') return open();
    if (name === 'tab' && box.found) return list.session && list.setPeeking(true);
    if (name === 'tab') return setText(`${text}${/\S$/.test(text) ? ' ' : ''}@`);
    if (name === 'ctrl+g') return notices.attempt(editInExternalEditor(screen, text).then(setText));
    if (name === 'escape' || name === 'ctrl+c') text ? setText('') : attachments.remove(attachments.files);
    return controls.handle(key, !isEmpty);
  }

  const ownPlace = cwd ? withTilde(cwd) : "the server's home folder";
  const place = mayRunElsewhere(box.request.on) ? "this folder's repository" : ownPlace;
  const hints = () => {
    if (state.options.length > 0) return ['↑↓ choose', 'Tab or Enter takes it', 'Esc closes'];
    if (parsed.type === 'dispatch') {
      const request = describeRequest(box.request, { place });
      return [
        `Enter dispatches ${request}`,
        'Alt+M options',
        'Alt+Enter also attaches',
        'Ctrl+J new line',
        'Ctrl+G editor',
        'Esc clears',
      ];
    }
    if (parsed.type === 'session' && list.session)
      return ['Enter attaches to it', 'Alt+Enter dispatches instead', 'Tab peeks', 'Esc clears'];
    if (hasFiles && !text) return ['Describe a task to go with the files', 'Esc clears'];
    if (box.found) return ['↑↓ move', 'Enter attaches', 'Tab peeks', 'Esc clears'];
    if (list.session)
      return [
        'Space peeks',
        'Enter attaches',
        Boolean(list.session.move) && 'Alt+G cancels the move',
        list.session.merged && 'Alt+Z archives',
        list.session.processes > 0 && 'Ctrl+P processes',
        'Ctrl+F finds',
        'Ctrl+D reviews',
        list.session.agent !== null && 'Alt+V conversation',
        'Ctrl+X stops',
        'Ctrl+S groups',
        '? help',
      ];
    return list.selected
      ? ['Enter folds or unfolds', 'Ctrl+S groups', '? help']
      : ['Tab lists agents', 'Alt+S new shell', 'Esc leaves', 'Alt+A adopts a conversation', '? help'];
  };
  if (fileKeys.filesFooter) return fileKeys.filesFooter;
  return (
    <>
      <FixedLines
        lines={[
          ...(isFilter ? [] : optionsLines(box, size.cols - 2)),
          ...attachedLines(attachments.files, size.cols - 2),
        ]}
      />
      <TextBox
        state={state}
        placeholder={`Describe a task for a new agent, or filter with s: a: g: ${box.machines.length > 0 ? 'm: ' : ''}#`}
      />
      {fileKeys.waitingFooter ?? (
        <KeysFooter hints={warning ? [warning] : hints()} isUrgent={warning !== undefined} onKey={handle} />
      )}
    </>
  );
}
