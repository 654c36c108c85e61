import { RoamError } from '@roam/protocol/errors';
import { ownersAlone } from '../../access/authority.ts';
import type { Principal } from '../../access/principal.ts';
import { sessionEnded, typeKeys } from '../../sessions/type-keys.ts';
import { pressing } from '../keyboard.ts';
import type { Occupant } from '../session-agent.ts';
import type { View } from '../state/tracker.ts';

const STEP_MS = 5000;

/** An agent that puts an interrupted prompt back in its box has done so by then. */
const RESTORE_MS = 400;

const isBusy = ({ verdict: { state } }: View) => state === 'working' || state === 'needs-input';

/** Ends the present turn, if there is one. A program that is no agent gets Ctrl+C. */
export function interrupt(occupant: Occupant, principal: Principal): Promise<void> {
  const { keyboard, observer, session } = occupant;
  return keyboard.alone(async () => {
    const first = await observer.look();
    if (!first && session.record.dormant) return;
    if (!first) throw sessionEnded(session);
    if (!first.agent && principal.kind === 'agent') throw ownersAlone('Interrupt a program that is no agent');
    if (!first.agent) return typeKeys(session, ['C-c'], new Uint8Array());

    // The key for an interruption does other things when there is no turn.
    const isPressed = await keyboard.typeWhen(STEP_MS, (view) => {
      const { dialog } = view.verdict;
      if (!view.isSettled) return 'wait';
      if (dialog && principal.kind === 'agent') throw ownersAlone('Close a dialog');
      if (dialog?.kind === 'setup') {
        throw new RoamError(
          'refused',
          `"${session.name}" is at a set-up screen, not in a turn.`,
          'Use `roam answer`, or attach.',
        );
      }
      if (!isBusy(view)) return 'stop';
      occupant.interrupter = principal.kind === 'agent' ? principal.sessionId : undefined;
      return pressing(view.profile.input.interrupt, view);
    });
    if (!isPressed) return;
    const { turn } = observer.evidence;
    if (!(await keyboard.sees(STEP_MS, (view) => !isBusy(view) || observer.evidence.turn !== turn))) {
      throw new RoamError(
        'unconfirmed',
        `"${session.name}" was told to stop, but its turn goes on.`,
        'Try again, or use `roam stop`.',
      );
    }

    // Left there, the prompt would hold every later message as a draft. What a person typed stays.
    const { clear } = first.profile.input;
    if (!clear || first.verdict.box?.draft !== '') return;
    await keyboard.typeWhen(RESTORE_MS, (view) => {
      if ((observer.evidence.personsInput?.event ?? 0) > first.guard || isBusy(view)) return 'stop';
      return view.verdict.box?.draft ? pressing(clear, view) : 'wait';
    });
  });
}
