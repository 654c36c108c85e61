import { Activity } from 'lucide-react';
import { IconButton } from '../../ui/icon-button.tsx';
import { processSidebar } from '../commands/panels.ts';

export function ProcessButton({ ownerId }: { ownerId?: string }) {
  const toggle = () => processSidebar.set(processSidebar.get() ? undefined : { ownerId });
  return <IconButton Icon={Activity} label="Processes" onPress={toggle} />;
}
