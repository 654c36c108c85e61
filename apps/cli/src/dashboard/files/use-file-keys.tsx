import { hostname } from 'node:os';
import type { Notices } from '@roam/dashboard/use-notice';
import { RoamError } from '@roam/protocol/errors';
import { useEffect, useRef, useState } from 'react';
import { join } from 'shlex';
import type { Key } from '../../terminal/keys.ts';
import { KeysFooter } from '../ui/prompt-footers.tsx';
import { isDropFromElsewhere, parseDrop } from './dropped-paths.ts';
import { FilesFooter } from './files-footer.tsx';
import type { Attachments } from './use-attachments.ts';

interface FileKeysDeps {
  attachments: Attachments;
  notices: Notices;
  /** Why the box takes no files now, if it does not. A dropped path is then text. */
  refusal: string | false;
  insert(text: string): void;
  /** Sends the box's text with its files. `isAlt` is the value that was given to `submit`. */
  send(isAlt: boolean): unknown;
}

/** The keys with which a message box takes files, and sends them once they are uploaded. */
export function useFileKeys({ attachments, notices, refusal, insert, send }: FileKeysDeps) {
  const { files, isUploading } = attachments;
  const [waiting, setWaiting] = useState<{ isAlt: boolean }>();
  const lastSent = useRef(waiting);
  const [isManaging, setManaging] = useState(false);
  if (isManaging && files.length === 0) setManaging(false);

  /** A message is never sent without one of its files. */
  function sendUnlessFailed(isAlt: boolean): void {
    const failed = files.find(({ failure }) => failure);
    const remedy = 'Attach it again, or remove it with Alt+X.';
    if (failed)
      notices.show({ error: new RoamError('refused', `Not sent, because ${failed.name} was not uploaded.`, remedy) });
    else send(isAlt);
  }

  useEffect(() => {
    if (!waiting || isUploading || lastSent.current === waiting) return;
    lastSent.current = waiting;
    setWaiting(undefined);
    sendUnlessFailed(waiting.isAlt);
  });

  function handlePaste(text: string): boolean {
    const drop = parseDrop(text);
    if (!drop) {
      if (isDropFromElsewhere(text))
        notices.show({ text: `That file is not on this machine, ${hostname()}, so its path is only text.` });
      return false;
    }
    notices.show();
    attachments.addPaths(drop.files);
    if (drop.folders.length > 0) insert(join(drop.folders));
    return true;
  }

  const stopWaiting = ({ name }: Key) => (name === 'escape' || name === 'ctrl+c') && setWaiting(undefined);

  return {
    /** Takes the whole footer's place while the user removes a file. */
    filesFooter: isManaging && (
      <FilesFooter attachments={attachments} insert={insert} onClose={() => setManaging(false)} />
    ),
    /** Takes the hints' place, and the keys, while a message waits for its uploads. */
    waitingFooter: waiting && (
      <KeysFooter hints={['Sends when the upload ends', 'Esc goes back to the text']} isUrgent onKey={stopWaiting} />
    ),
    /** Sends on a later render, which has the box's latest text and all the uploads. */
    submit: (isAlt: boolean) => (files.length > 0 ? setWaiting({ isAlt }) : send(isAlt)),
    /** Returns whether it used the key. */
    handle({ name, text }: Key): boolean {
      if (name === 'alt+x') setManaging(files.length > 0);
      // Some terminals paste an empty text when the clipboard has only an image.
      else if (name === 'ctrl+v' || (name === 'paste' && text === '')) {
        notices.show(refusal ? { text: refusal } : undefined);
        if (!refusal) attachments.addClipboardImage(() => setWaiting(undefined));
      } else return name === 'paste' && !refusal && handlePaste(text);
      return true;
    },
  };
}
