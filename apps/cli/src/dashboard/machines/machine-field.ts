import type { MachineChoice } from '@roam/dashboard/machine-choice';
import type { Field } from '../ui/form-footer.tsx';

/** A form's choice of machine, or no field if there are no choices. */
export function machineFields(choices: MachineChoice[], value: string, onChange: Field['onChange']): Field[] {
  const options = choices.map(({ id, label, detail }) => ({ value: id, label, detail }));
  return options.length > 0 ? [{ label: 'Machine', options, value, onChange, isRequired: true }] : [];
}
