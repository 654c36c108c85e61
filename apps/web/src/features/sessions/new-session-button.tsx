import { Plus } from 'lucide-react';
import { Button } from 'react-aria-components';
import { openPanel } from '../commands/panels.ts';

export function NewSessionButton({ iconOnly }: { iconOnly?: boolean }) {
  return (
    <Button
      className={iconOnly ? 'button quiet' : 'button'}
      aria-label="New session"
      onPress={() => openPanel.set({ name: 'new-session' })}
    >
      <Plus />
      {!iconOnly && <span className="wide-only">New session</span>}
    </Button>
  );
}
