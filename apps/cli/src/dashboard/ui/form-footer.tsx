import { Box, Text } from 'ink';
import { useState } from 'react';
import { cell, clip } from '../../terminal/fit-text.ts';
import type { Key } from '../../terminal/keys.ts';
import { ShortChoiceList } from './choice-list.tsx';
import { useKeys, useSize } from './context.ts';
import { Hint } from './hint.tsx';
import { FooterPanel } from './prompt-footers.tsx';
import { textWithCursor, useText } from './text-box.tsx';

interface Option {
  value: string;
  label: string;
  detail?: string;
}

export interface Field {
  label: string;
  value: string;
  onChange(value: string): void;
  /** Shown while the value is empty. */
  placeholder?: string;
  /** The values to choose from. Without them, the user types the value. */
  options?: Option[];
  isRequired?: boolean;
}

interface FormFooterProps {
  title: string;
  fields: Field[];
  /** Completes the hint "Enter …". */
  effect: string;
  onSubmit(): unknown;
  onClose(): void;
}

const chosenOption = ({ options, value }: Field) => options?.find((option) => option.value === value);

/** Returns the option that a key moves to: the previous one, the next one, or the next that starts with a letter. */
function optionFor({ name, text }: Key, options: Option[], value: string): Option | undefined {
  const at = options.findIndex((option) => option.value === value);
  if (name === 'up') return options[Math.max(at - 1, 0)];
  if (name === 'down') return options[at + 1];
  const fromNext = [...options.slice(at + 1), ...options];
  return [...text].length === 1
    ? fromNext.find(({ label }) => label.toLowerCase().startsWith(text.toLowerCase()))
    : undefined;
}

/** A form. Nothing takes effect until Enter submits it. */
export function FormFooter(form: FormFooterProps) {
  const [focus, setFocus] = useState(0);
  const field = form.fields[focus];
  const move = (steps: number) => setFocus((focus + steps + form.fields.length) % form.fields.length);
  // The key gives each field its own cursor.
  return field && <FormAtField key={focus} {...form} focused={field} move={move} />;
}

function FormAtField(props: FormFooterProps & { focused: Field; move(steps: number): void }) {
  const { title, fields, effect, onSubmit, onClose, focused, move } = props;
  const { cols } = useSize();
  const { value, options, onChange } = focused;
  const state = useText(value, onChange);
  const isComplete = fields.every(
    (field) => !field.isRequired || (field.options ? chosenOption(field) : field.value.trim()),
  );

  useKeys((key) => {
    if (key.name === 'escape' || key.name === 'ctrl+c') return onClose();
    if (key.name === 'enter' && isComplete) return onSubmit();
    if (key.name === 'enter' || key.name === 'tab') return move(1);
    if (key.name === 'shift+tab') return move(-1);
    if (!options) return state.handle(key);
    const option = optionFor(key, options, value);
    return option && onChange(option.value);
  });

  const labelWidth = Math.max(...fields.map(({ label }) => label.length)) + 2;
  const width = cols - 2 - labelWidth;
  const optionWidth = Math.min(Math.max(...(options ?? []).map(({ label }) => label.length)), Math.floor(cols / 2));
  const choices = options?.map((option) => ({
    key: option.value,
    text: `${cell(option.label, optionWidth)}  ${option.detail ?? ''}`,
    style: { dimColor: true },
  }));
  return (
    <>
      <FooterPanel title={title}>
        {fields.map((field) => {
          const text = field.options ? (chosenOption(field)?.label ?? '') : field.value;
          return (
            <Box key={field.label} flexShrink={0}>
              <Text color={field === focused ? 'cyan' : undefined} bold={field === focused}>
                {field.label.padEnd(labelWidth)}
              </Text>
              <Text>
                {field === focused && !options ? textWithCursor(state, width) : clip(text, width)}
                {!text && <Text dimColor>{clip(field.placeholder ?? '', width - 1)}</Text>}
              </Text>
            </Box>
          );
        })}
      </FooterPanel>
      {choices && <ShortChoiceList choices={choices} chosen={{ key: value }} />}
      <Hint
        parts={[
          isComplete && `Enter ${effect}`,
          options && '↑↓ choose',
          fields.length > 1 && 'Tab next field',
          'Esc cancels',
        ]}
      />
    </>
  );
}
