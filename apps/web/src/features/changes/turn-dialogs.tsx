// The dialogs that list an agent's turns, and rewind or fork one.

import { forkSession, forkTitle, type RewindTo, rewindQuestion, useRewind } from '@roam/dashboard/turn-actions';
import { useProfiles } from '@roam/dashboard/use-catalog';
import type { ReviewScope } from '@roam/dashboard/use-review-scope';
import type { Session } from '@roam/protocol/schemas';
import { forkedText, namePaths, previewLines, promptLine, turnChangesText } from '@roam/protocol/turn-text';
import { useNavigate } from '@tanstack/react-router';
import { GitFork, Undo2 } from 'lucide-react';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { dateText } from '../../ui/date-text.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { Field } from '../../ui/field.tsx';
import { FormDialog, PanelDialog } from '../../ui/form-dialog.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { Lines } from '../../ui/lines.tsx';
import { notices } from '../../ui/toasts.tsx';
import { newTerminalSettings } from '../xterm/metrics.ts';

const PROMPT_LENGTH = 120;

export type TurnDialog =
  { name: 'turns' | 'compare' } | { name: 'rewind'; to: RewindTo } | { name: 'fork'; turn?: number };

interface DialogProps {
  session: Session;
  onClose(): void;
}

export function TurnsDialog({
  session,
  scope,
  open,
  onClose,
}: DialogProps & { scope: ReviewScope; open(dialog: TurnDialog): void }) {
  const { list, hasEarlier, loadEarlier, error } = scope.turns;
  const actions = (turn: number, place: string) => (
    <>
      {!session.archivedAt && (
        <IconButton Icon={Undo2} label={`Rewind to ${place}`} onPress={() => open({ name: 'rewind', to: turn })} />
      )}
      <IconButton Icon={GitFork} label={`Fork from ${place}`} onPress={() => open({ name: 'fork', turn })} />
    </>
  );
  function show(number: number): void {
    scope.show({ type: 'turn', number });
    onClose();
  }
  return (
    <PanelDialog title="Turns" isWide onClose={onClose}>
      <ErrorMessage error={error} />
      <ul className="entries turn-list">
        {list.map((turn) => (
          <li key={turn.number}>
            <Button className="menu-text" onPress={() => show(turn.number)}>
              <span>
                <b>{turn.number}</b> {turn.undone && <span className="tag">undone</span>}{' '}
                {promptLine(turn, PROMPT_LENGTH)}
              </span>
              <small className="muted">
                {[
                  dateText(turn.startedAt),
                  turnChangesText(turn),
                  namePaths(turn.changes?.paths ?? [], turn.changes?.files),
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </small>
            </Button>
            {turn.checkpoint && actions(turn.number, `turn ${turn.number}`)}
          </li>
        ))}
        {!hasEarlier && (
          <li>
            <span className="menu-text">The start</span>
            {actions(0, 'the start')}
          </li>
        )}
      </ul>
      {hasEarlier && (
        <Button className="button" onPress={loadEarlier}>
          Earlier turns
        </Button>
      )}
    </PanelDialog>
  );
}

export function RewindDialog({ session, to, onRewound, onClose }: DialogProps & { to: RewindTo; onRewound(): void }) {
  const { preview, error, confirm } = useRewind(session, to);
  const title = rewindQuestion(to);
  if (!preview || error)
    return (
      <PanelDialog title={title} onClose={onClose}>
        <ErrorMessage error={error} />
        {!error && (
          <p className="muted" role="status">
            Working out what would change…
          </p>
        )}
      </PanelDialog>
    );
  const rewind = async () => notices.show(await confirm(preview).finally(onRewound));
  return (
    <FormDialog
      title={title}
      submitLabel={to === 'undo' ? 'Undo the rewind' : 'Rewind'}
      onSubmit={rewind}
      onClose={onClose}
    >
      {preview.shared && <p className="error-text">{preview.shared}</p>}
      <p>This would:</p>
      <Lines lines={previewLines(preview)} />
      <p className="muted">
        {preview.notes.join(' ')} {to !== 'undo' && 'You can undo a rewind.'}
      </p>
    </FormDialog>
  );
}

export function ForkDialog({ session, turn, onClose }: DialogProps & { turn: number | undefined }) {
  const navigate = useNavigate();
  const others = useProfiles().data.filter(({ name, installed }) => installed && name !== session.agent);
  async function fork({ prompt, name, agent }: Record<string, string>): Promise<void> {
    const choices = { turn, prompt: prompt || undefined, name: name || undefined, agent, ...newTerminalSettings() };
    const forked = await forkSession(backend, session, choices);
    notices.show({ text: forkedText(forked), lines: forked.session.warnings });
    await navigate({ to: '/s/$id/conversation', params: { id: forked.session.id } });
  }
  return (
    <FormDialog title={forkTitle(session, turn)} submitLabel="Fork" onSubmit={fork} onClose={onClose}>
      <p className="muted">
        A new agent starts in a worktree of its own, with the files and the conversation up to that point.
      </p>
      <Field name="prompt" label="Prompt" placeholder="What should it try?" autoFocus />
      <Field name="name" label="Name" placeholder="From the prompt" />
      <label className="field">
        Agent
        <select name="agent" className="input">
          {session.agent && <option value={session.agent}>{session.agent}</option>}
          {others.map(({ name }) => (
            <option key={name} value={name}>
              {name}, with a written hand-over
            </option>
          ))}
        </select>
      </label>
    </FormDialog>
  );
}
