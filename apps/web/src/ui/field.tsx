import { type ComponentProps, useId } from 'react';

interface FieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  hint?: string;
  isCode?: boolean;
  onChange?(text: string): void;
}

/** Input props that stop a phone's keyboard from correcting or capitalising the text. */
export const NO_AUTOCORRECT = { autoCapitalize: 'off', autoCorrect: 'off', spellCheck: false };

export function Field({ label, hint, isCode, onChange, ...input }: FieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        className={isCode ? 'input code' : 'input'}
        autoComplete="off"
        aria-describedby={hint && `${id}-hint`}
        onChange={({ target }) => onChange?.(target.value)}
        {...NO_AUTOCORRECT}
        {...input}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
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
