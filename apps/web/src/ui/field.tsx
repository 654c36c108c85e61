import { Input, Label, Text, TextField, type TextFieldProps } from 'react-aria-components';

interface FieldProps extends TextFieldProps {
  label: string;
  hint?: string;
  placeholder?: string;
  isCode?: boolean;
}

/** Keeps a phone's keyboard from improving on what is typed. */
export const AS_TYPED = { autoCapitalize: 'off', autoCorrect: 'off', spellCheck: false };

export function Field({ label, hint, placeholder, isCode, ...field }: FieldProps) {
  return (
    <TextField className="field" autoComplete="off" {...field}>
      <Label>{label}</Label>
      <Input className={isCode ? 'input code' : 'input'} placeholder={placeholder} {...AS_TYPED} />
      {hint && <Text slot="description">{hint}</Text>}
    </TextField>
  );
}

export function Checkbox({ label, ...input }: { label: string; name: string; defaultChecked?: boolean }) {
  return (
    <label className="checkbox">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}
