/** What roam can do with an agent, unless the agent's adapter declares in `lacks` that its CLI does not allow it. */
export const CAPABILITIES = {
  multipleChoice: 'Questions with tick boxes',
  plans: 'Plans to approve',
  planFeedback: 'Feedback on a plan, as its answer',
  refusals: 'Receipts for prompts that a hook refuses',
  refusalReasons: "The hook's reason, in that receipt",
  autoMode: 'The permission mode `auto`',
  subagents: '`--subagent`',
  history: "The agent's output in the session's history",
  trustDialog: 'Asks before it trusts a folder',
  cutting: 'Rewinds and forks take the conversation along',
  openConversations: 'Says for certain that a conversation is open elsewhere',
};

export type Capability = keyof typeof CAPABILITIES;
