import { Check } from 'lucide-react';
import { Menu, MenuItem, MenuSection, Popover, Separator } from 'react-aria-components';
import { Keys } from './keys-view.tsx';
import type { MenuEntry, MenuPopoverProps } from './menu-button.tsx';

/** React Aria does not accept an empty key. */
const keyOf = (id: string) => `=${id}`;

function renderEntry({ label, id = label, detail, Icon, keys, run, ...state }: MenuEntry, isChosen = false) {
  return (
    <MenuItem
      key={id}
      id={keyOf(id)}
      className={state.isDestructive && !state.isDisabled ? 'menu-item danger' : 'menu-item'}
      textValue={label}
      isDisabled={state.isDisabled}
      onAction={run}
    >
      {Icon && <Icon />}
      <span className="menu-text">
        <span>{label}</span>
        {detail && <small className="muted">{detail}</small>}
      </span>
      {keys?.[0] && <Keys keys={keys[0]} />}
      {isChosen && <Check />}
    </MenuItem>
  );
}

/** The open menu of a `MenuButton`. */
export function MenuPopover({
  label,
  choices,
  actions = [],
  placement,
  trigger,
  autoFocus,
  onClose,
}: MenuPopoverProps) {
  return (
    <Popover
      className="popover"
      aria-label={label}
      placement={placement}
      triggerRef={trigger}
      isOpen
      onOpenChange={onClose}
    >
      <Menu className="menu" aria-label={label} autoFocus={autoFocus} onClose={onClose}>
        {choices && (
          <MenuSection aria-label={choices.label} selectionMode="single" selectedKeys={[keyOf(choices.chosenId)]}>
            {choices.entries.map((entry) => renderEntry(entry, entry.id === choices.chosenId))}
          </MenuSection>
        )}
        {choices && actions.length > 0 && <Separator className="menu-separator" />}
        {actions.map((entry) => renderEntry(entry))}
      </Menu>
    </Popover>
  );
}
