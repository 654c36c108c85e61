// The buttons and dialogs that commit, push and merge a session's work, or open a pull request for it.

import type { LandingStep } from '@roam/dashboard/intents';
import {
  land,
  mergeTarget,
  openPullRequestOf,
  STEP_LABELS,
  type StepChoices,
  shouldOfferFix,
  stepsFor,
  type UnconfirmedStep,
} from '@roam/dashboard/landing';
import type { Session } from '@roam/protocol/schemas';
import { commitsToConfirm, pluralize } from '@roam/protocol/work-text';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { Checkbox, Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Lines } from '../../ui/lines.tsx';
import { notices } from '../../ui/toasts.tsx';
import { inWebTerms } from '../../ui/wording.ts';
import { useCommands } from '../commands/commands.ts';
import { UnsentList } from '../compose/unsent-list.tsx';

const METHODS = {
  '': 'As you last merged in this repository',
  merge: 'With a merge commit',
  squash: 'Squash',
  rebase: 'Rebase',
};
const LOCAL_METHODS = { '': 'Keep the commits', squash: 'Squash into one commit' };

/** The first of these steps that is on offer gets the primary button, as the most likely next step. */
const PRIMARY_STEPS: LandingStep[] = ['commit', 'fix', 'merge'];

function stepForm(step: LandingStep, session: Session): [title: string, fields: ReactNode] {
  const { worktree, changes } = session;
  const isLocal = !openPullRequestOf(session);
  switch (step) {
    case 'commit':
      return [
        `Commit ${pluralize(changes?.uncommitted ?? 0, 'file')}`,
        <Field key={step} name="message" label="Message" placeholder="The session's task" autoFocus />,
      ];
    case 'push':
      return [`Push ${worktree?.branch}?`, null];
    case 'pull-request':
      return [
        'Push, and open a pull request',
        <>
          <Field name="title" label="Title" placeholder="From the commit or task" autoFocus />
          <Checkbox name="draft" label="As a draft" />
        </>,
      ];
    case 'fix':
      return ['Ask the agent to fix the conflicts and failing checks?', null];
    case 'merge':
      return [
        `Merge ${mergeTarget(session)}?`,
        <>
          <label className="field">
            Method
            <select name="method" className="input">
              {Object.entries(isLocal ? LOCAL_METHODS : METHODS).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          {isLocal && worktree?.canPush && (
            <Checkbox name="push" label="Merge into the remote's branch, and push. Otherwise the merge stays local." />
          )}
        </>,
      ];
  }
}

function parseChoices({ draft, push, ...fields }: Record<string, string>): StepChoices {
  const filled = Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  return { ...filled, ...(draft && { draft: true }), ...(push && { push: true }) };
}

export function LandingButtons({ session, onLanded }: { session: Session; onLanded(): void }) {
  const [openStep, setOpenStep] = useState<LandingStep>();
  const [unconfirmed, setUnconfirmed] = useState<UnconfirmedStep>();
  const steps = stepsFor(session);
  const primaryStep = PRIMARY_STEPS.find((step) => steps.includes(step));
  useCommands(
    steps.map((step) => ({ label: `${STEP_LABELS[step]}: ${session.name}`, run: () => setOpenStep(step) })),
    1,
  );

  async function runStep(step: LandingStep, choices: StepChoices): Promise<void> {
    try {
      const summary = await land(backend, session.id, step, choices).finally(onLanded);
      // The summary of a commit quotes the user's own message.
      notices.show({ text: step === 'commit' ? summary : inWebTerms(summary) });
    } catch (error) {
      const others = commitsToConfirm(error);
      if (others) setUnconfirmed({ step, choices, others });
      // On a conflict, the dialog stays open to show the conflicting files, and offers "Ask to fix" instead.
      if (shouldOfferFix(error, session)) offerFix(error);
      if (!others) throw error;
    }
  }

  function offerFix(conflict: unknown): void {
    // "Ask to fix" replaces the question about other commits, whose dialog therefore cannot show the conflict.
    if (!openStep) notices.show({ error: conflict });
    setUnconfirmed(undefined);
    setOpenStep('fix');
  }

  const unsentList = <UnsentList isListed={(row) => row.box === session.id && row.status === 'not sent yet'} />;
  const [title, fields] = openStep ? stepForm(openStep, session) : [];
  return (
    <div className="landing">
      {steps.map((step) => (
        <Button
          key={step}
          className={step === primaryStep ? 'button primary' : 'button'}
          onPress={() => setOpenStep(step)}
        >
          {STEP_LABELS[step]}
        </Button>
      ))}
      {openStep && title && (
        <FormDialog
          title={title}
          submitLabel={STEP_LABELS[openStep]}
          onSubmit={(values) => runStep(openStep, parseChoices(values))}
          onClose={() => setOpenStep(undefined)}
        >
          {fields}
          {unsentList}
        </FormDialog>
      )}
      {unconfirmed && !openStep && (
        <FormDialog
          key={unconfirmed.others.ids.join()}
          title="Publish other commits too?"
          submitLabel="Publish them"
          isDestructive
          onSubmit={() => runStep(unconfirmed.step, { ...unconfirmed.choices, confirm: unconfirmed.others.ids })}
          // If the branch has gained more commits in the meantime, keep the new question about them open.
          onClose={() => setUnconfirmed((latest) => (latest === unconfirmed ? undefined : latest))}
        >
          <p>{unconfirmed.others.message}</p>
          <Lines lines={unconfirmed.others.lines} />
          {unsentList}
        </FormDialog>
      )}
    </div>
  );
}
