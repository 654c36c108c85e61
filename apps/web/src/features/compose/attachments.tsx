import { CircleAlert, FileText, LoaderCircle, Paperclip, X } from 'lucide-react';
import { type RefObject, useEffect, useEffectEvent } from 'react';
import { Button, FileTrigger } from 'react-aria-components';
import type { Uploads } from './uploads.ts';

function StatusIcon({ file }: { file: Uploads['files'][number] }) {
  if (file.failure) return <CircleAlert />;
  return file.id ? <FileText /> : <LoaderCircle className="spinning" />;
}

export function Attachments({ uploads }: { uploads: Uploads }) {
  if (uploads.files.length === 0) return null;
  return (
    <ul className="attachments" aria-label="Attached files">
      {uploads.files.map((file) => (
        <li key={file.key} className={file.failure ? 'failed' : undefined}>
          <StatusIcon file={file} />
          <span className="truncated">{file.name}</span>
          {!file.id && <span className="muted">{file.failure ? 'failed' : 'uploading'}</span>}
          <Button className="button quiet" aria-label={`Remove ${file.name}`} onPress={() => uploads.remove([file])}>
            <X />
          </Button>
        </li>
      ))}
    </ul>
  );
}

export function AttachButton({ uploads }: { uploads: Uploads }) {
  return (
    <FileTrigger allowsMultiple onSelect={(files) => uploads.add([...(files ?? [])])}>
      <Button className="button quiet" aria-label="Attach files">
        <Paperclip />
      </Button>
    </FileTrigger>
  );
}

/**
 * Accepts files that are dropped anywhere on the `.drop-zone` around the box. By default the browser would leave the
 * page to open them.
 */
export function useFileDrop(box: RefObject<HTMLElement | null>, onFiles: (files: File[]) => void): void {
  const handleFiles = useEffectEvent(onFiles);
  useEffect(() => {
    const zone = box.current?.closest<HTMLElement>('.drop-zone');
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        zone?.classList.toggle('dropping', type === 'dragover');
        if (type === 'drop') handleFiles([...event.dataTransfer.files]);
      };
      zone?.addEventListener(type, listener, listening);
    }
    return () => listening.abort();
  }, [box]);
}
