import type { MachineChoice } from '@roam/dashboard/machine-choice';

interface MachineFieldProps {
  choices: MachineChoice[];
  value: string;
  onChange(machine: string): void;
}

/** A form's choice of machine, as its field `on`. It is left out if there are no choices. */
export function MachineField({ choices, value, onChange }: MachineFieldProps) {
  if (choices.length === 0) return null;
  return (
    <label className="field machine-field">
      Machine
      <select className="input" name="on" value={value} onChange={({ target }) => onChange(target.value)}>
        {choices.map(({ id, label, detail, isDisabled }) => (
          // A form leaves out a chosen option that is disabled, and would then run on the default machine.
          <option key={id} value={id} disabled={isDisabled && id !== value}>
            {detail ? `${label} (${detail})` : label}
          </option>
        ))}
      </select>
    </label>
  );
}
