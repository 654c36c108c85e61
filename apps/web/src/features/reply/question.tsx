import type { ReplyBox } from '@roam/dashboard/use-reply';
import { stepText } from '@roam/protocol/dialog-text';
import type { Dialog, Session } from '@roam/protocol/schemas';
import { MessageCircleQuestion, ShieldQuestionMark } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { Button } from 'react-aria-components';
import { hasRole, seesTerminal } from '../../api/backend.ts';
import { Loading } from '../../ui/empty.tsx';
import { DecisionCard } from './decision-card.tsx';
import { QuestionOptions } from './question-options.tsx';
import { QuestionText } from './question-text.tsx';
import { usePressGuard } from './use-press-guard.ts';

const DialogScreen = lazy(() => import('./dialog-screen.tsx'));

const TITLES = { permission: 'Asks for permission', question: 'Has a question', setup: 'Needs setting up' };

function titleOf({ kind, format, step, needsKeys, ask }: Dialog): string {
  if (ask) return 'Asks for a go-ahead';
  if (step) return stepText(step);
  if (format === 'markdown') return 'Has a plan';
  return needsKeys && kind === 'setup' ? 'Needs input' : TITLES[kind];
}

interface QuestionProps {
  session: Session;
  dialog: Dialog;
  box: ReplyBox;
  /** Called when the user picks the option that asks for a typed answer. */
  onCustomAnswer(): void;
}

/** Shows an agent's open dialog. Use the dialog's id as this component's React key. */
export function Question({ session, dialog, box, onCustomAnswer }: QuestionProps) {
  const { kind, options, needsKeys, ask } = dialog;
  const mayAnswer = hasRole('approve');
  const guardedProps = usePressGuard(box.isAnswering || !mayAnswer || box.obstacle !== undefined);
  const { ticks } = box;
  const hasScreen = mayAnswer && !ask && !box.obstacle && seesTerminal();
  const [isScreenWanted, setScreenWanted] = useState<boolean>();
  const showsScreen = hasScreen && (isScreenWanted ?? needsKeys === true);
  const title = titleOf(dialog);

  const action = (label: string, onPress: () => void, isPrimary = false) => (
    <Button className={isPrimary ? 'button primary' : 'button'} {...guardedProps(onPress)}>
      {label}
    </Button>
  );
  const hasActions = kind === 'permission' || ticks !== undefined || (kind === 'setup' && options.length === 0);

  const renderActions = (onceRead: (action: () => unknown) => () => unknown) => (
    <>
      {ticks && action('Submit', box.submitTicks, true)}
      {!ticks && kind === 'setup' && action('Continue', () => box.answer('approve'), true)}
      {!ticks && kind === 'permission' && action('Deny', () => box.answer('deny'))}
      {!ticks &&
        kind === 'permission' &&
        action(
          'Approve',
          onceRead(() => box.answer('approve')),
          true,
        )}
    </>
  );

  return (
    <DecisionCard
      label={title}
      className={box.obstacle && 'is-blocked'}
      title={
        <>
          {kind === 'permission' ? <ShieldQuestionMark /> : <MessageCircleQuestion />}
          <span className="spacer">{title}</span>
          {hasScreen && (
            <Button className="button quiet chip" onPress={() => setScreenWanted(!showsScreen)} preventFocusOnPress>
              {showsScreen ? 'Hide the screen' : 'Show the screen'}
            </Button>
          )}
        </>
      }
      mustBeRead={kind === 'permission' && !showsScreen}
      renderActions={mayAnswer && hasActions && !showsScreen ? renderActions : undefined}
    >
      {showsScreen ? (
        <Suspense fallback={<Loading what="the screen" />}>
          <DialogScreen session={session} box={box} />
        </Suspense>
      ) : (
        <>
          <QuestionText dialog={dialog} />
          <QuestionOptions {...{ dialog, box, guardedProps, onCustomAnswer }} />
          {!mayAnswer && <small className="muted">This link does not let you answer.</small>}
          {box.obstacle && <small className="muted">{box.obstacle}, so this cannot be answered now.</small>}
        </>
      )}
    </DecisionCard>
  );
}
