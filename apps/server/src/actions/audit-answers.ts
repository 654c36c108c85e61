import type { Choice } from '@roam/protocol/agents';
import type { Dialog } from '@roam/protocol/schemas';
import type { AuditEntry } from '@roam/protocol/sharing';

/** How an answer reads in the audit trail. What is typed into a set-up screen may be a key, and is left out. */
export function answerEntry({ kind, text, options }: Dialog, choice: Choice): [AuditEntry['action'], string] {
  if (typeof choice === 'string') return [choice === 'approve' ? 'approved' : 'denied', text];
  const given = 'option' in choice ? options[choice.option - 1] : kind === 'question' ? choice.text : '…';
  return ['answered', `"${given?.slice(0, 60)}" to: ${text}`];
}
