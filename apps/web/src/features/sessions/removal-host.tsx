import { useStore } from '@nanostores/react';
import { SECOND_PRESS_MS, secondPressVerb, useRemoval } from '@roam/dashboard/use-removal';
import { useEffect } from 'react';
import { keyLabels } from '../../ui/keys.ts';
import { notices } from '../../ui/toasts.tsx';
import { keyPresses } from '../commands/commands.ts';
import { REMOVAL_KEYS, removalPress } from './removal-key.ts';
import { RemovalQuestion } from './removal-question.tsx';

/** Acts on the presses of the removal key, and reports what each has done. */
export function RemovalHost() {
  const removal = useRemoval(notices, keyPresses, 'web');
  const { stopping, armedId } = removal;
  const press = useStore(removalPress);
  useEffect(() => {
    // If this code was slow to load, the user no longer expects the key to act.
    if (press && Date.now() - press.time < SECOND_PRESS_MS) removal.press(press.target);
  }, [press]);

  useEffect(() => {
    if (!stopping) return;
    const { id, name } = stopping.session;
    const hint =
      armedId === id
        ? ` A quick second ${keyLabels(REMOVAL_KEYS).join('+')} ${secondPressVerb(stopping.session)} it.`
        : '';
    const texts = {
      asked: `Stopping “${name}”…`,
      stopped: `Stopped “${name}”.${hint}`,
      ended: `“${name}” is not running.${hint}`,
    };
    notices.show({ text: texts[stopping.status] });
  }, [stopping]);
  return <RemovalQuestion removal={removal} />;
}
