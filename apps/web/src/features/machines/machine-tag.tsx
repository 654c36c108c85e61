import { useHasMachines } from '@roam/dashboard/use-machines';
import { Server } from 'lucide-react';

/** Names the machine that something is on. It shows only if there are several machines. */
export function MachineTag({ machine }: { machine: string }) {
  if (!useHasMachines()) return null;
  return (
    <span className="machine-tag" title={`On ${machine}`}>
      <Server />
      <span className="visually-hidden">on </span>
      <span className="truncated">{machine}</span>
    </span>
  );
}
