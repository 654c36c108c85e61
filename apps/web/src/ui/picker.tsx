import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Menu, MenuItem, MenuSection, MenuTrigger, Popover } from 'react-aria-components';

interface Choice<Id> {
  id: Id;
  label: string;
  detail?: string | null;
  isDisabled?: boolean;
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
  /** Extra menu items, which follow the choices. */
  children?: ReactNode;
}

/** A small button that shows the current choice, and opens a menu of all the choices. */
export function Picker<Id extends string>(props: PickerProps<Id>) {
  const { label, Icon, choices, value, isRisky, isIconOnlyWhenNarrow, onChange, onOpen, children } = props;
  const shown = choices.find(({ id }) => id === value)?.label ?? value;
  return (
    <MenuTrigger onOpenChange={(isOpen) => isOpen && onOpen?.()}>
      <Button className={`button quiet chip ${isRisky ? 'risky' : ''}`} aria-label={`${label}: ${shown}`}>
        <Icon />
        <span className={isIconOnlyWhenNarrow ? 'truncated wide-only' : 'truncated'}>{shown}</span>
        <ChevronDown className="wide-only" />
      </Button>
      <Popover className="popover" placement="top start">
        <Menu className="menu" aria-label={label}>
          <MenuSection aria-label={label} selectionMode="single" selectedKeys={[`=${value}`]}>
            {choices.map(({ id, label: name, detail, isDisabled }) => (
              <MenuItem
                key={id}
                id={`=${id}`}
                className="menu-item"
                textValue={name}
                isDisabled={isDisabled}
                onAction={() => onChange(id)}
              >
                <span className="menu-text">
                  <span className="truncated">{name}</span>
                  {detail && <small className="muted truncated">{detail}</small>}
                </span>
                {id === value && <Check />}
              </MenuItem>
            ))}
          </MenuSection>
          {children}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
