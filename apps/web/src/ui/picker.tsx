import { ChevronDown, type LucideIcon } from 'lucide-react';
import { MenuButton, type MenuEntry } from './menu-button.tsx';
import { isPhone } from './phone.ts';

interface Choice<Id> extends Pick<MenuEntry, 'label' | 'detail' | 'isDisabled'> {
  id: Id;
  /** What the button shows on a phone, where the label would be cut. */
  shortLabel?: string;
}

interface PickerProps<Id> {
  label: string;
  Icon: LucideIcon;
  choices: Choice<Id>[];
  value: Id;
  isRisky?: boolean;
  /** In a narrow window, show only the icon. */
  isIconOnlyWhenNarrow?: boolean;
  onChange(id: Id): void;
  onOpen?(): void;
  /** Extra entries, which follow the choices. */
  actions?: MenuEntry[];
}

/** A small button that shows the current choice, and opens a menu of all the choices. */
export function Picker<Id extends string>(props: PickerProps<Id>) {
  const { label, Icon, choices, value, isRisky, isIconOnlyWhenNarrow, onChange, onOpen, actions } = props;
  const chosen = choices.find(({ id }) => id === value);
  const name = chosen?.label ?? value;
  const shown = (isPhone() && chosen?.shortLabel) || name;
  const entries = choices.map((choice) => ({ ...choice, run: () => onChange(choice.id) }));
  return (
    <MenuButton
      className={`button quiet chip ${isRisky ? 'risky' : ''}`}
      label={`${label}: ${name}`}
      placement="top start"
      choices={{ label, entries, chosenId: value }}
      actions={actions}
      onOpen={onOpen}
    >
      <Icon />
      <span className={isIconOnlyWhenNarrow ? 'truncated wide-only' : 'truncated'}>{shown}</span>
      <ChevronDown className="wide-only" />
    </MenuButton>
  );
}
