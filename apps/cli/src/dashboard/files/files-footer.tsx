import { quote } from 'shlex';
import { clip } from '../../terminal/fit-text.ts';
import { type Actions, isCloseKey, runAction } from '../../terminal/keys.ts';
import { withTilde } from '../list/row-line.tsx';
import type { Attachment } from '../storage/stored.ts';
import { ShortChoiceList, useChoice } from '../ui/choice-list.tsx';
import { type Line, toLines } from '../ui/lines.tsx';
import { FooterPanel, KeysFooter } from '../ui/prompt-footers.tsx';
import type { Attachments } from './use-attachments.ts';

function withStatus(label: string, { upload, failure }: Attachment): string {
  if (failure) return `${label} (failed)`;
  return upload ? label : `${label} (uploading…)`;
}

/** The lines above a message box that say which files go with it. */
export function attachedLines(files: Attachment[], width: number): Line[] {
  if (files.length === 0) return [];
  const names = files.map((file) => withStatus(file.name, file)).join(', ');
  const title = files.length > 1 ? `${files.length} attached` : 'Attached';
  const hint = ' · Alt+X removes';
  const failure = files.find((file) => file.failure)?.failure;
  return [
    { text: clip(`${title}: ${names}`, width - hint.length) + hint, color: 'cyan' },
    ...(failure ? toLines(`✗ ${failure}`, width, { color: 'red' }).slice(0, 3) : []),
  ];
}

interface FilesFooterProps {
  attachments: Attachments;
  insert(text: string): void;
  onClose(): void;
}

/** Removes an attached file, or turns it back into the path that was pasted. */
export function FilesFooter({ attachments, insert, onClose }: FilesFooterProps) {
  const choices = attachments.files.map((file) => ({
    ...file,
    text: withStatus(withTilde(file.path ?? file.name), file),
  }));
  const { chosen, handle } = useChoice(choices);

  function remove(text?: string): void {
    attachments.remove(chosen ? [chosen] : []);
    if (text) insert(text);
    onClose();
  }

  const actions: Actions = {
    enter: () => remove(),
    'alt+x': () => remove(),
    t: () => chosen?.path && remove(quote(chosen.path)),
  };
  return (
    <>
      <FooterPanel title="Attached files" />
      <ShortChoiceList choices={choices} chosen={chosen} />
      <KeysFooter
        hints={['Enter removes it', chosen?.path && 't puts its path in the text', '↑↓ choose', 'Esc closes']}
        onKey={(key) => runAction(actions, key) || (isCloseKey(key) ? onClose() : handle(key))}
      />
    </>
  );
}
