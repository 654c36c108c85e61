import { notNowText, obstacleOf } from '@roam/dashboard/availability';
import { useBackend } from '@roam/dashboard/backend';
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
import type { Notices } from '@roam/dashboard/use-notice';
import type { Session } from '@roam/protocol/schemas';
import { commitsToConfirm } from '@roam/protocol/work-text';
import { type ReactNode, useState } from 'react';
import type { Actions } from '../../terminal/keys.ts';
import { ChoiceFooter, LineFooter } from '../ui/prompt-footers.tsx';

const STEP_KEYS: Record<LandingStep, string> = { commit: 'c', push: 'u', 'pull-request': 'p', fix: 'f', merge: 'm' };

/** Says why a step cannot work in this repository at all. The server refuses a step for any other reason. */
function obstacleTo(step: LandingStep, { worktree }: Session): string | undefined {
  if (!worktree || (step !== 'push' && step !== 'pull-request')) return undefined;
  if (!worktree.canPush) return 'This repository has no remote to push to.';
  return step === 'pull-request' && !worktree.canOpenPullRequest
    ? "This repository's remote is not on GitHub."
    : undefined;
}

/** The keys and footers with which a review commits, pushes, opens a pull request and merges. */
export function useLanding(session: Session, { show }: Notices) {
  const backend = useBackend();
  const [pendingStep, setPendingStep] = useState<LandingStep>();
  const [unconfirmed, setUnconfirmed] = useState<UnconfirmedStep>();
  const [isBusy, setBusy] = useState(false);
  const { worktree } = session;

  async function runStep(step: LandingStep, choices: StepChoices = {}): Promise<void> {
    setPendingStep(undefined);
    setUnconfirmed(undefined);
    setBusy(true);
    show({ text: `${STEP_LABELS[step]}…` });
    await land(backend, session.id, step, choices).then(
      (text) => show({ text }),
      (error) => {
        const others = commitsToConfirm(error);
        show(others ? undefined : { error });
        if (others) setUnconfirmed({ step, choices, others });
        if (shouldOfferFix(error, session)) setPendingStep('fix');
      },
    );
    setBusy(false);
  }

  function begin(step: LandingStep): void {
    const away = obstacleOf(session);
    const obstacle = away ? notNowText(away) : obstacleTo(step, session);
    if (obstacle) show({ text: obstacle });
    else setPendingStep(step);
  }

  const cancel = () => setPendingStep(undefined);
  const confirm = (step: LandingStep, question: string, more = {}) => (
    <ChoiceFooter question={question} choices={{ y: ['confirms', () => runStep(step)], ...more }} onClose={cancel} />
  );
  const footers: Record<LandingStep, ReactNode> = {
    commit: (
      <LineFooter
        effect="commits everything"
        placeholder="A commit message; the session's task by default"
        onSubmit={(text) => runStep('commit', { message: text || undefined })}
        onClose={cancel}
      />
    ),
    'pull-request': (
      <LineFooter
        effect="pushes, and opens a pull request"
        placeholder="A title; the commit's subject or the session's task by default"
        onSubmit={(text) => runStep('pull-request', { title: text || undefined })}
        onClose={cancel}
      />
    ),
    push: confirm('push', `Push ${worktree?.branch}?`),
    fix: confirm('fix', 'Ask the agent to fix the conflicts and failing checks?'),
    merge: confirm('merge', `Merge ${mergeTarget(session)}?`, {
      s: ['squashes', () => runStep('merge', { method: 'squash' })],
      ...(!openPullRequestOf(session) &&
        worktree?.canPush && {
          p: ["merges into the remote's base, and pushes", () => runStep('merge', { push: true })],
        }),
    }),
  };
  const publishFooter = unconfirmed && (
    <ChoiceFooter
      question={unconfirmed.others.message}
      lines={unconfirmed.others.lines}
      choices={{
        y: [
          'publishes them too',
          () => runStep(unconfirmed.step, { ...unconfirmed.choices, confirm: unconfirmed.others.ids }),
        ],
      }}
      onClose={() => setUnconfirmed(undefined)}
    />
  );

  const steps = Object.keys(STEP_KEYS) as LandingStep[];
  const actions: Actions = Object.fromEntries(steps.map((step) => [STEP_KEYS[step], () => isBusy || begin(step)]));
  return {
    actions,
    hints: isBusy ? [] : stepsFor(session).map((step) => `${STEP_KEYS[step]} ${STEP_LABELS[step].toLowerCase()}`),
    footer: publishFooter ?? (pendingStep && footers[pendingStep]),
  };
}
