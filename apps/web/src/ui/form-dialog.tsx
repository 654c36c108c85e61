import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { flushSync } from 'react-dom';
import { ErrorMessage } from './error-message.tsx';
import { useAction } from './use-action.ts';
import { useCloseOnBack } from './use-back.ts';

/** `onSubmit` resolves with this if the dialog has a further question. */
export const STAY_OPEN = Symbol('stay open');

interface FormDialogProps {
  title: string;
  submitLabel: string;
  isDestructive?: boolean;
  isWide?: boolean;
  /** Receives the trimmed fields by name. If it rejects, the dialog stays open and keeps what was typed. */
  onSubmit(fields: Record<string, string>): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({
  title,
  submitLabel,
  isDestructive,
  isWide,
  onSubmit,
  onClose,
  children,
}: FormDialogProps) {
  const submit = useAction(async (form: HTMLFormElement) => {
    const fields = Object.fromEntries(Array.from(new FormData(form), ([name, value]) => [name, `${value}`.trim()]));
    if ((await onSubmit(fields)) === STAY_OPEN) return;
    // Close synchronously, so that the page is no longer inert when the next code moves the focus.
    flushSync(onClose);
  });

  return (
    <Frame isWide={isWide} isDestructive={isDestructive} onClose={onClose}>
      <form
        className="form"
        onSubmit={(event) => {
          event.preventDefault();
          if (!submit.isPending) submit.run(event.currentTarget);
        }}
      >
        <Heading slot="title">{title}</Heading>
        {children}
        <ErrorMessage error={submit.error} />
        <div className="form-actions">
          <Button className="button" onPress={onClose}>
            Cancel
          </Button>
          <Button
            className={`button ${isDestructive ? 'danger' : 'primary'}`}
            type="submit"
            isPending={submit.isPending}
          >
            {submitLabel}
          </Button>
        </div>
      </form>
    </Frame>
  );
}

/** A dialog that has a close button instead of a submit button. */
export function PanelDialog({ title, children, ...frame }: Pick<FormDialogProps, 'title'> & FrameProps) {
  return (
    <Frame {...frame}>
      <div className="form">
        <div className="panel-heading">
          <Heading slot="title">{title}</Heading>
          <Button className="button quiet" aria-label="Close" onPress={frame.onClose}>
            <X />
          </Button>
        </div>
        {children}
      </div>
    </Frame>
  );
}

type FrameProps = Pick<FormDialogProps, 'isWide' | 'isDestructive' | 'onClose' | 'children'>;

function Frame({ isWide, isDestructive, onClose, children }: FrameProps) {
  useCloseOnBack(onClose);
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={onClose}>
      <Modal className={isWide ? 'modal wide' : 'modal'}>
        <Dialog className="dialog" role={isDestructive ? 'alertdialog' : 'dialog'}>
          {children}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
