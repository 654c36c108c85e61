import { Input, Label, Text, TextField, type TextFieldProps } from 'react-aria-components';

interface FieldProps extends TextFieldProps {
  label: string;
  hint?: string;
  placeholder?: string;
  isCode?: boolean;
}

export function Field({ label, hint, placeholder, isCode, ...field }: FieldProps) {
  return (
    <TextField className="field" autoComplete="off" {...field}>
      <Label>{label}</Label>
      <Input
        className={isCode ? 'input code' : 'input'}
        placeholder={placeholder}
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
      />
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
