import { Activity } from 'lucide-react';
import { processSidebar } from '../panels.ts';
import { IconButton } from '../ui/icon-button.tsx';

export function ProcessButton({ ownerId }: { ownerId?: string }) {
  const toggle = () => processSidebar.set(processSidebar.get() ? undefined : { ownerId });
  return <IconButton Icon={Activity} label="Processes" onPress={toggle} />;
}
