// The names of the tools of `roam mcp`. The server needs only the names, to tell each agent which tools it may use
// without asking.

/**
 * These tools start programs, so an agent must ask before using them, unless `allow_tools` in config.toml lists them.
 */
export const TOOLS_NEEDING_APPROVAL = ['proc_run', 'agent_start', 'agent_restart'] as const;

// biome-ignore format: by subject
export const PREAPPROVED_TOOLS = [
  'proc_status', 'proc_logs', 'proc_kill',
  'agent_list', 'agent_read', 'agent_diff', 'agent_interrupt', 'agent_stop', 'repo_list',
  'mail_send', 'mail_list',
  'ticket_new', 'ticket_list', 'ticket_show', 'ticket_assign', 'ticket_report', 'ticket_verify', 'ticket_reopen',
  'ask', 'ask_status',
] as const;

export type ToolName = (typeof TOOLS_NEEDING_APPROVAL | typeof PREAPPROVED_TOOLS)[number];
