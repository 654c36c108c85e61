import { missingText } from '@roam/protocol/machine-text';
import type { MissingMachine } from '@roam/protocol/machines';

/** Says which machines a list or a search lacks. */
export function MissingMachines({ missing }: { missing: MissingMachine[] }) {
  if (missing.length === 0) return null;
  return (
    <p className="muted missing-machines" role="note">
      {missing.map(missingText).join(' ')}
    </p>
  );
}
