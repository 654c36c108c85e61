import { describeRequest } from '@roam/dashboard/dispatch-input';
import type { DispatchInput } from '@roam/dashboard/use-dispatch-input';
import { clampSize } from '@roam/protocol/terminal';
import { withTilde } from '../list/row-line.tsx';
import { useKeys, useSize, useTty } from '../ui/context.ts';
import { type Controls, isAltEnter } from '../ui/controls.ts';
import { editInExternalEditor } from '../ui/external-editor.ts';
import { Hint } from '../ui/hint.tsx';
import { TextBox, useText } from '../ui/text-box.tsx';

/** The default footer: the input for dispatching and filtering. It also handles the keys of the list above it. */
export function DispatchFooter({ box, controls }: { box: DispatchInput; controls: Controls }) {
  const { screen, cwd } = useTty();
  const size = useSize();
  const { list, notices, warning } = controls;
  const { text, setText, parsed } = box;
  const state = useText(text, setText, box.complete);

  async function dispatch(shouldAttach: boolean): Promise<void> {
    notices.show({ text: 'Dispatching…' });
    const session = await notices.attempt(box.dispatch({ size: clampSize(size) }));
    if (!session) return;
    notices.show({ text: `Dispatched “${session.name}”.`, lines: session.warnings });
    list.selectUnlessPeeking(session.id);
    if (shouldAttach) controls.attach(session);
  }

  function open(): void {
    if (parsed.type === 'pull-request' && list.session) setText('');
    if (list.session) controls.attach(list.session);
    else if (list.selected) list.toggle(list.selected);
  }

  useKeys((key) => {
    const { name } = key;
    const isEnter = name === 'enter' || isAltEnter(key);
    if (!text && key.text === ' ' && name === 'text') return list.session ? list.setPeeking(true) : open();
    if (!text && key.text === '?' && name === 'text') return controls.handle(key, false);
    if (state.handle(key)) return;
    if (isEnter) return parsed.type === 'dispatch' ? dispatch(isAltEnter(key)) : open();
    if (name === 'right') return open();
    if (name === 'tab' && box.found) return list.session && list.setPeeking(true);
    if (name === 'tab') return setText(`${text}${/\S$/.test(text) ? ' ' : ''}@`);
    if (name === 'ctrl+g') return notices.attempt(editInExternalEditor(screen, text).then(setText));
    if (name === 'escape' || name === 'ctrl+c') setText('');
    return controls.handle(key, text !== '');
  });

  const place = cwd ? withTilde(cwd) : "the server's home folder";
  const hints = () => {
    if (state.options.length > 0) return ['↑↓ choose', 'Tab or Enter takes it', 'Esc closes'];
    if (parsed.type === 'dispatch') {
      const request = describeRequest(parsed.request, { agent: box.catalog.agent, place });
      return [
        `Enter dispatches ${request}`,
        'Alt+Enter also attaches',
        'Ctrl+J new line',
        'Ctrl+G editor',
        'Esc clears',
      ];
    }
    if (box.found) return ['↑↓ move', 'Enter attaches', 'Tab peeks', 'Esc clears'];
    if (list.session)
      return [
        'Space peeks',
        'Enter attaches',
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
  return (
    <>
      <TextBox state={state} placeholder="Describe a task for a new agent, or filter with s: a: g: #" />
      <Hint parts={warning ? [warning] : hints()} isUrgent={warning !== undefined} />
    </>
  );
}
