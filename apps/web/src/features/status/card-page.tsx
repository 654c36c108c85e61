import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { Brand } from '../../ui/brand.tsx';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { useAction } from '../../ui/use-action.ts';
import { useTitle } from './use-title.ts';

/** A page that consists of a single card, such as the pairing page or an error. */
export function CardPage({ title, children }: { title: string; children: ReactNode }) {
  useTitle(title);
  return (
    <main className="card-page">
      <Brand />
      <div className="card form">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

interface FormPageProps {
  title: string;
  submitLabel: string;
  /** An error from before the form was shown. It is displayed unless a submission has failed. */
  earlierError?: unknown;
  onSubmit(): Promise<unknown>;
  children: ReactNode;
}

/** A card page with a form, for pairing a browser or joining as a guest. */
export function FormPage({ title, submitLabel, earlierError, onSubmit, children }: FormPageProps) {
  const submit = useAction(onSubmit);
  return (
    <CardPage title={title}>
      <form
        className="form"
        onSubmit={(event) => {
          event.preventDefault();
          submit.run();
        }}
      >
        {children}
        <ErrorMessage error={submit.error ?? earlierError} />
        <Button className="button primary" type="submit" isPending={submit.isPending}>
          {submitLabel}
        </Button>
      </form>
    </CardPage>
  );
}
