// The three model APIs, as far as the agents use them.

/** The model's next step: it says something, calls one of two tools of the agent CLI, or calls one of roam's tools. */
export type Move = { say: string } | { shell: string } | { ask: typeof QUESTION } | { tool: string; input: object };

export interface Dialect {
  /** Whether the agent CLI made this request for itself, such as to get a title, and not for the user's prompt. */
  isAside(request): boolean;
  /** The newest prompt or tool result in the request. */
  latest(request): { prompt: string } | { toolResult: string };
  /** The server-sent events of a step. They come in two parts, so that a test can hold a turn open between them. */
  events(move: Move): [opening: object[], closing: object[]];
}

export const QUESTION = {
  header: 'Fruit',
  question: 'Which fruit?',
  options: [
    { label: 'Apple', description: 'Crisp' },
    { label: 'Pear', description: 'Soft' },
  ],
};

let count = 0;
const fresh = (prefix: string) => `${prefix}_${process.pid}x${++count}`;

const anthropic: Dialect = {
  isAside: ({ tools }) => !tools?.length,
  latest({ messages }) {
    const blocks = messages
      .slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
      .filter(({ role }) => role === 'user')
      .flatMap(({ content }) => (Array.isArray(content) ? content : { text: content }));
    const prompt = blocks.findLast(({ text }) => text && !text.startsWith('<system-reminder>'))?.text;
    return prompt ? { prompt } : { toolResult: JSON.stringify(blocks) };
  },
  events(move) {
    const [name, input] =
      'tool' in move
        ? [`mcp__roam__${move.tool}`, move.input]
        : 'shell' in move
          ? ['Bash', { command: move.shell }]
          : ['AskUserQuestion', { questions: [{ ...move.ask, multiSelect: false }] }];
    const [block, delta, reason] =
      'say' in move
        ? [{ type: 'text', text: '' }, { type: 'text_delta', text: move.say }, 'end_turn']
        : [
            { type: 'tool_use', id: fresh('toolu'), name, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(input) },
            'tool_use',
          ];
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: fresh('msg'), type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
    return [
      [
        { type: 'message_start', message },
        { type: 'content_block_start', index: 0, content_block: block },
        { type: 'content_block_delta', index: 0, delta },
      ],
      [
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: reason }, usage },
        { type: 'message_stop' },
      ],
    ];
  },
};

const openai: Dialect = {
  isAside: ({ text }) => text?.format !== undefined,
  latest({ input }) {
    const { content, output } = input.findLast(({ role, type }) => role === 'user' || type === 'function_call_output');
    return content ? { prompt: content.map(({ text }) => text).join('') } : { toolResult: JSON.stringify(output) };
  },
  events(move) {
    const response = { id: fresh('resp') };
    const created = { type: 'response.created', response };
    const ending = (item: object) => [
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response },
    ];
    if ('say' in move) {
      const item = { type: 'message', id: fresh('msg'), role: 'assistant', content: [] };
      return [
        [
          created,
          { type: 'response.output_item.added', item },
          { type: 'response.output_text.delta', delta: move.say },
        ],
        ending({ ...item, content: [{ type: 'output_text', text: move.say }] }),
      ];
    }
    const [name, input] =
      'tool' in move
        ? [move.tool, move.input]
        : 'shell' in move
          ? [
              'exec_command',
              { cmd: move.shell, sandbox_permissions: 'require_escalated', justification: 'It needs the network' },
            ]
          : ['request_user_input', { questions: [{ ...move.ask, id: 'choice' }] }];
    return [
      [created],
      ending({
        type: 'function_call',
        call_id: fresh('call'),
        ...('tool' in move && { namespace: 'mcp__roam' }),
        name,
        arguments: JSON.stringify(input),
      }),
    ];
  },
};

const google: Dialect = {
  isAside: () => false,
  latest({ contents }) {
    const { text, functionResponse } = contents.at(-1).parts.at(-1);
    return functionResponse ? { toolResult: JSON.stringify(functionResponse) } : { prompt: text };
  },
  events(move) {
    const chunk = (part: object, end = {}) => ({ candidates: [{ content: { role: 'model', parts: [part] }, ...end }] });
    const stop = { finishReason: 'STOP' };
    if ('say' in move) return [[chunk({ text: move.say })], [chunk({ text: '' }, stop)]];
    const functionCall =
      'tool' in move
        ? { name: `mcp_roam_${move.tool}`, args: move.input }
        : 'shell' in move
          ? { name: 'run_shell_command', args: { command: move.shell } }
          : { name: 'ask_user', args: { questions: [{ ...move.ask, type: 'choice' }] } };
    return [[], [chunk({ functionCall }, stop)]];
  },
};

export function dialectOf(path: string): Dialect | undefined {
  if (path.endsWith('/v1/messages')) return anthropic;
  if (path.endsWith('/responses')) return openai;
  return path.endsWith(':streamGenerateContent') ? google : undefined;
}
