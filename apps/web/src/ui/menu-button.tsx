import type { LucideIcon } from 'lucide-react';
import { type ComponentType, createContext, type ReactNode, type RefObject, use, useRef, useState } from 'react';
import { Button, type ButtonProps } from 'react-aria-components';

export interface MenuEntry {
  /** Needed only if the label may change, or may not be unique in the menu. */
  id?: string;
  label: string;
  detail?: string | null;
  Icon?: LucideIcon;
  /** The first of these shortcuts is shown. */
  keys?: string[];
  isDisabled?: boolean;
  isDestructive?: boolean;
  run(): unknown;
}

interface MenuContent {
  /** Entries of which one is the current choice. They come first. */
  choices?: { label: string; entries: (MenuEntry & { id: string })[]; chosenId: string };
  actions?: MenuEntry[];
  placement: 'top start' | 'bottom start' | 'bottom end';
}

export interface MenuPopoverProps extends MenuContent {
  label: string;
  trigger: RefObject<HTMLElement | null>;
  /** The entry that gets the focus. With `true`, the menu itself gets it. */
  autoFocus: 'first' | 'last' | true;
  onClose(): void;
}

/** Provides the component that shows an open menu. Its code is large, so it is not loaded with the first screen. */
export const MenuPopoverContext = createContext<ComponentType<MenuPopoverProps>>(() => null);

interface MenuButtonProps extends MenuContent, Pick<ButtonProps, 'className' | 'excludeFromTabOrder'> {
  label: string;
  onOpen?(): void;
  children: ReactNode;
}

/** A button that opens a menu. React Aria's `MenuTrigger` would bring all of the menu's code with it. */
export function MenuButton({ label, className, excludeFromTabOrder, onOpen, children, ...content }: MenuButtonProps) {
  const MenuPopover = use(MenuPopoverContext);
  const trigger = useRef<HTMLButtonElement>(null);
  const [autoFocus, setAutoFocus] = useState<MenuPopoverProps['autoFocus']>();
  const close = () => setAutoFocus(undefined);

  function open(focus: MenuPopoverProps['autoFocus']): void {
    setAutoFocus(focus);
    onOpen?.();
  }

  return (
    <>
      <Button
        ref={trigger}
        className={className ?? 'button quiet'}
        excludeFromTabOrder={excludeFromTabOrder}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={autoFocus !== undefined}
        onPress={({ pointerType }) => open(pointerType === 'keyboard' || pointerType === 'virtual' ? 'first' : true)}
        onKeyDown={(event) => {
          if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return event.continuePropagation();
          event.preventDefault();
          open(event.key === 'ArrowDown' ? 'first' : 'last');
        }}
      >
        {children}
      </Button>
      {autoFocus && <MenuPopover {...content} label={label} trigger={trigger} autoFocus={autoFocus} onClose={close} />}
    </>
  );
}
