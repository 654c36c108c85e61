import { forgetShellRun, type ShellRun } from '@roam/dashboard/shell-run';
import { X } from 'lucide-react';
import { Button } from 'react-aria-components';

/** Shows the output of a `!` command that was run from the reply box. */
export function ShellOutput({
  sessionId,
  run: { line, name, output, exitCode },
}: {
  sessionId: string;
  run: ShellRun;
}) {
  return (
    <section className="shell-run" aria-label="Shell command">
      <div>
        <code className="spacer">$ {line}</code>
        <Button
          className="button quiet"
          aria-label="Hide the output"
          onPress={() => forgetShellRun(sessionId)}
          preventFocusOnPress
        >
          <X />
        </Button>
      </div>
      {output && <pre className="screen-text">{output.trimEnd()}</pre>}
      <small className={exitCode ? 'error-text' : 'muted'} role="status">
        {exitCode === undefined ? `Running, as the session “${name}”…` : `Exit code ${exitCode ?? 'unknown'}`}
      </small>
    </section>
  );
}
