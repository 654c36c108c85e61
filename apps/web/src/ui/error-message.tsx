import { RoamError } from '@roam/protocol/errors';
import { CircleAlert } from 'lucide-react';
import { Lines } from './lines.tsx';
import { causeOf, remedyOf } from './wording.ts';

/** Shows an error's cause and remedy. */
export function ErrorMessage({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <div className="error-message" role="alert">
      <CircleAlert />
      <div>
        <p className="error-cause">{causeOf(error)}</p>
        {error instanceof RoamError && error.details && <Lines lines={error.details} />}
        <p>{renderBackticks(remedyOf(error))}</p>
      </div>
    </div>
  );
}

/** Renders text between backticks as code, which is how remedies mark commands. */
export function renderBackticks(text: string) {
  return text.split('`').map((part, index) => (index % 2 === 1 ? <code key={part}>{part}</code> : part));
}
