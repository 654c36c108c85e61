import type { LucideIcon } from 'lucide-react';
import { Button, Tooltip, TooltipTrigger } from 'react-aria-components';
import { Keys } from './keys-view.tsx';

interface IconButtonProps {
  Icon: LucideIcon;
  label: string;
  /** The shortcut to show in the tooltip, in the format of keys.ts. */
  keys?: string;
  onPress(): unknown;
}

export function IconButton({ Icon, label, keys, onPress }: IconButtonProps) {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      <Button className="button quiet" aria-label={label} onPress={onPress}>
        <Icon />
      </Button>
      <Tooltip className="tooltip" offset={6} placement="bottom">
        {label}
        {keys && <Keys keys={keys} />}
      </Tooltip>
    </TooltipTrigger>
  );
}
