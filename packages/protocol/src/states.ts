export const STATES = [
  'running',
  'working',
  'needs-input',
  'waiting',
  'idle',
  'completed',
  'failed',
  'stopped',
] as const;

/** How much an agent may do without asking, from least to most. Each profile has its own flags for these. */
export const PERMISSION_MODES = ['plan', 'ask', 'edits', 'auto', 'bypass'] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

export const TICKET_STATUSES = ['open', 'reported', 'closed'] as const;
