/** How an agent CLI starts `roam mcp`. The shell expands the variable, so no path needs quoting. */
export const MCP_SERVER = { command: '/bin/sh', args: ['-c', 'exec "$ROAM_HOME/mcp"'] };

/** The tool that starts a team member can take minutes, because it may fetch and check out a repository. */
export const TOOL_TIMEOUT_SECONDS = 600;
