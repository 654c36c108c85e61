import type { PermissionMode } from '@roam/protocol/states';

/** The permission modes in words. The empty key stands for choosing none. */
export const PERMISSION_MODE_TEXTS: Record<PermissionMode | '', { label: string; detail: string }> = {
  '': { label: 'Default permissions', detail: "As the agent's own settings say" },
  plan: { label: 'Plan only', detail: 'Reads, and changes nothing' },
  ask: { label: 'Ask first', detail: 'Asks before edits and commands' },
  edits: { label: 'Accept edits', detail: 'Edits freely, and asks before commands' },
  auto: { label: 'Auto', detail: 'The agent judges what is safe' },
  bypass: { label: 'Never ask', detail: 'Runs anything, as you' },
};
