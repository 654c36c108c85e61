// biome-ignore-all lint/suspicious/noArrayIndexKey: the rows of a screen have no identity other than their position

import { useStore } from '@nanostores/react';
import { screenReason } from '@roam/dashboard/reply';
import type { ReplyBox } from '@roam/dashboard/use-reply';
import { useColouredScreen } from '@roam/dashboard/use-session-data';
import type { DialogKey } from '@roam/protocol/dialog-keys';
import type { Session } from '@roam/protocol/schemas';
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { Loading } from '../../ui/empty.tsx';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { PALETTES } from '../../ui/palettes.ts';
import { isPhone } from '../../ui/phone.ts';
import { theme } from '../../ui/theme.ts';
import { Spans } from '../history/history-row.tsx';
import { usePressGuard } from './use-press-guard.ts';

/** In two rows of four, with the arrows arranged as on a keyboard. */
const KEYS: [DialogKey, ReactNode][] = [
  ['Escape', 'Esc'],
  ['Up', <ArrowUp key="up" />],
  ['Tab', 'Tab'],
  ['Space', 'Space'],
  ['Left', <ArrowLeft key="left" />],
  ['Down', <ArrowDown key="down" />],
  ['Right', <ArrowRight key="right" />],
  ['Enter', 'Enter'],
];

/** The keys that the focused screen passes on. Tab and Esc stay with the page, so that the focus can leave. */
const PASSED_KEYS: Record<string, DialogKey> = {
  ArrowUp: 'Up',
  ArrowDown: 'Down',
  ArrowLeft: 'Left',
  ArrowRight: 'Right',
  ' ': 'Space',
  Enter: 'Enter',
};

/** Shows the agent's screen with a button for each key, so that any dialog can be worked through. */
export default function DialogScreen({ session, box }: { session: Session; box: ReplyBox }) {
  const { data, error, refetch } = useColouredScreen(session, 'spans');
  const palette = PALETTES[useStore(theme)];
  const guardedProps = usePressGuard(!data);
  const rows = data?.spans?.filter((_, y) => data.lines[y]);
  const propsFor = (key: DialogKey) => guardedProps(() => box.pressKey(key).then(() => refetch()));

  function passKey(event: KeyboardEvent): void {
    const key = PASSED_KEYS[event.key];
    if (!key || event.ctrlKey || event.altKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { isDisabled, onPress } = propsFor(key);
    if (!isDisabled && !event.repeat) onPress();
  }

  return (
    <>
      {screenReason(session) && <p>{screenReason(session)}</p>}
      <ErrorMessage error={error} />
      {!rows && !error && <Loading what="the screen" />}
      {rows && (
        <section
          className="dialog-screen"
          aria-label="The agent's screen"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          tabIndex={0}
          onKeyDown={passKey}
          style={{ background: palette.background, color: palette.foreground }}
        >
          <pre className="screen-text">
            {rows.map((spans, y) => (
              <span key={y}>
                <Spans spans={spans} palette={palette} />
                {'\n'}
              </span>
            ))}
          </pre>
        </section>
      )}
      <fieldset className="dialog-keys" aria-label="Keys for the dialog">
        {KEYS.map(([key, content]) => (
          <Button key={key} className="button" aria-label={key} {...propsFor(key)}>
            {content}
          </Button>
        ))}
      </fieldset>
      {!isPhone() && (
        <small className="muted">
          While the screen has the focus, your arrow keys, Space and Enter go to the agent.
        </small>
      )}
    </>
  );
}
