import type { List } from '@roam/dashboard/use-list';
import { ChevronDown } from 'lucide-react';
import { Button } from 'react-aria-components';
import { MenuButton } from '../../ui/menu-button.tsx';

/** A narrow window has room for this many groupings side by side. With more, it gets a menu. */
const MAX_NARROW_SEGMENTS = 3;

export function GroupingControl({ list: { groupings, grouping: chosen, setGrouping } }: { list: List }) {
  const needsMenu = groupings.length > MAX_NARROW_SEGMENTS;
  const entries = groupings.map((id) => ({ id, label: `By ${id}`, run: () => setGrouping(id) }));
  return (
    <>
      <fieldset className={needsMenu ? 'segments wide-only' : 'segments'} aria-label="Group by">
        {groupings.map((grouping) => (
          <Button
            key={grouping}
            aria-pressed={grouping === chosen}
            onPress={() => setGrouping(grouping)}
            preventFocusOnPress
          >
            {grouping}
          </Button>
        ))}
      </fieldset>
      {needsMenu && (
        <MenuButton
          className="button narrow-only"
          label={`Group by ${chosen}`}
          placement="bottom end"
          choices={{ label: 'Group by', entries, chosenId: chosen }}
        >
          By {chosen}
          <ChevronDown />
        </MenuButton>
      )}
    </>
  );
}
