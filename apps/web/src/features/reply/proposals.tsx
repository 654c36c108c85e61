import type { ReplyBox } from '@roam/dashboard/use-reply';
import { actorName, escapeHiddenCharacters } from '@roam/protocol/session-text';
import type { Proposal } from '@roam/protocol/sharing';
import { Lightbulb } from 'lucide-react';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { DecisionCard } from './decision-card.tsx';
import { usePressGuard } from './use-press-guard.ts';

/** Shows the oldest open proposal in full, for the owner to accept or drop. */
export function NextProposal({ box }: { box: ReplyBox }) {
  const [proposal, ...remaining] = backend.guest ? [] : box.proposals;
  return proposal && <ProposalCard key={proposal.id} proposal={proposal} remaining={remaining.length} box={box} />;
}

function ProposalCard({ proposal, remaining, box }: { proposal: Proposal; remaining: number; box: ReplyBox }) {
  const guardedProps = usePressGuard();
  return (
    <DecisionCard
      label="Proposal"
      className="proposal"
      title={
        <>
          <Lightbulb />
          {actorName(proposal.sender)} proposes
          {remaining > 0 && <span className="muted">{remaining} more after this</span>}
        </>
      }
      mustBeRead
      renderActions={(onceRead) => (
        <>
          <Button className="button" {...guardedProps(() => box.decide('drop', proposal))}>
            Drop
          </Button>
          <Button className="button primary" {...guardedProps(onceRead(() => box.decide('accept', proposal)))}>
            Accept and send
          </Button>
        </>
      )}
    >
      <pre className="plain-text question-text">{escapeHiddenCharacters(proposal.text)}</pre>
    </DecisionCard>
  );
}

/** Shows a guest their own proposals, and whether each was accepted. */
export function OwnProposals({ box }: { box: ReplyBox }) {
  if (!backend.guest || box.proposals.length === 0) return null;
  return (
    <ul className="receipts" aria-label="Your proposals">
      {box.proposals.map((proposal) => (
        <li key={proposal.id}>
          <span className="tag">{proposal.status === 'open' ? 'proposed' : proposal.status}</span>
          <span className="truncated spacer">{proposal.text.slice(0, 300)}</span>
          {proposal.status === 'open' && (
            <Button className="button quiet" onPress={() => box.decide('drop', proposal)} preventFocusOnPress>
              Withdraw
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
