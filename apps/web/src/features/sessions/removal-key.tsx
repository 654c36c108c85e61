import { type Removal, useRemoval } from '@roam/dashboard/use-removal';
import { type ComponentType, createContext, type ReactNode, use, useEffect } from 'react';
import { sessions } from '../../api/live-sessions.ts';
import { keyLabels } from '../../ui/keys.ts';
import { notices } from '../../ui/toasts.tsx';
import { keyPresses } from '../commands/commands.ts';

export const REMOVAL_KEYS = 'Act+X';

const RemovalContext = createContext<Removal['press']>(() => {});

/**
 * Returns the handler for the removal key. On a row, it stops the session, and deletes it on a second press. On a
 * header, it asks whether to end all the sessions under that header.
 */
export const useRemovalKey = () => use(RemovalContext);

interface RemovalProviderProps {
  Question: ComponentType<{ removal: Removal }>;
  children: ReactNode;
}

export function RemovalProvider({ Question, children }: RemovalProviderProps) {
  const removal = useRemoval(notices, keyPresses);
  const { armedId } = removal;
  useEffect(() => {
    const armed = sessions.get()?.find(({ id }) => id === armedId);
    if (armed)
      notices.show({
        text: `Stopped “${armed.name}”. A quick second ${keyLabels(REMOVAL_KEYS).join('+')} deletes it.`,
      });
  }, [armedId]);
  return (
    <RemovalContext value={removal.press}>
      {children}
      {removal.question && <Question removal={removal} />}
    </RemovalContext>
  );
}
