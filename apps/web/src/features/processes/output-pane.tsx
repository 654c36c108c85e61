import { useOutput } from '@roam/dashboard/use-processes';
import type { Process } from '@roam/protocol/processes';
import type { Stream } from '@roam/protocol/runner';
import { Copy, FileText, type LucideIcon } from 'lucide-react';
import { useState } from 'react';
import { copyText } from '../../ui/clipboard.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { notices } from '../../ui/toasts.tsx';
import { useScrollToEnd } from '../../ui/use-scroll-to-end.ts';

export function CopyButton({ label, text, Icon = Copy }: { label: string; text: string; Icon?: LucideIcon }) {
  const copy = async () =>
    notices.show({ text: (await copyText(text)) ? 'Copied.' : 'The browser would not copy it.' });
  return <IconButton Icon={Icon} label={label} onPress={copy} />;
}

/** Shows the end of a process's log as it grows. Updates pause while some of the text is selected. */
export function OutputPane({ process, stream }: { process: Process; stream: Stream }) {
  const { text = '', isTruncated, error } = useOutput(process.id, stream);
  const { area } = useScrollToEnd();
  const [shown, setShown] = useState(text);
  const selection = getSelection();
  const isSelected = selection?.type === 'Range' && area.current?.contains(selection.anchorNode);
  if (text !== shown && !isSelected) setShown(text);

  return (
    <div className="process-output" data-stream={stream}>
      <div className="process-line">
        <b className="spacer">{stream}</b>
        <CopyButton label={`Copy the path of ${stream}`} text={process[`${stream}Path`]} Icon={FileText} />
        <CopyButton label={`Copy ${stream}`} text={text} />
      </div>
      <ErrorMessage error={error} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section ref={area} aria-label={stream} tabIndex={0}>
        <div>
          {isTruncated && <p className="muted">Only the end of the output is shown. The log file has more.</p>}
          {shown ? <pre>{shown}</pre> : <p className="muted">Nothing{process.endedAt ? '' : ' yet'}.</p>}
        </div>
      </section>
    </div>
  );
}
