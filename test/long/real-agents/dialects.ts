// The four model APIs, as far as the agents use them.

/** The model's next step: it says something, or calls a tool. A tool whose input is text is one of Codex's custom tools. */
export type Move = { say: string } | { name: string; input: object | string; namespace?: string };

export interface Dialect {
  /** The CLI that uses this API, if only one does. */
  cli?: string;
  /** Whether the agent CLI made this request for itself, such as to get a title, and not for the user's prompt. */
  isAside(request): boolean;
  /** The newest prompt or tool result in the request. */
  latest(request): { prompt: string } | { toolResult: string };
  /** The server-sent events of a step. They come in two parts, so that a test can hold a turn open between them. */
  events(move: Move): [opening: object[], closing: object[]];
}

let count = 0;
const fresh = (prefix: string) => `${prefix}_${process.pid}x${++count}`;

const anthropic: Dialect = {
  cli: 'claude',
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
    const [block, delta, reason] =
      'say' in move
        ? [{ type: 'text', text: '' }, { type: 'text_delta', text: move.say }, 'end_turn']
        : [
            { type: 'tool_use', id: fresh('toolu'), name: move.name, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(move.input) },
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
  cli: 'codex',
  isAside: ({ text }) => text?.format !== undefined,
  latest({ input }) {
    const { content, output } = input.findLast(({ role, type }) => role === 'user' || type?.endsWith('_call_output'));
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
    const { input, ...tool } = move;
    const call =
      typeof input === 'string'
        ? { type: 'custom_tool_call', input }
        : { type: 'function_call', arguments: JSON.stringify(input) };
    return [[created], ending({ call_id: fresh('call'), ...tool, ...call })];
  },
};

const google: Dialect = {
  cli: 'gemini',
  isAside: () => false,
  latest({ contents }) {
    const { text, functionResponse } = contents.at(-1).parts.at(-1);
    return functionResponse ? { toolResult: JSON.stringify(functionResponse) } : { prompt: text };
  },
  events(move) {
    const chunk = (part: object, end = {}) => ({ candidates: [{ content: { role: 'model', parts: [part] }, ...end }] });
    const stop = { finishReason: 'STOP' };
    if ('say' in move) return [[chunk({ text: move.say })], [chunk({ text: '' }, stop)]];
    return [[], [chunk({ functionCall: { name: move.name, args: move.input } }, stop)]];
  },
};

const chat: Dialect = {
  isAside: ({ tools }) => !tools?.length,
  latest({ messages }) {
    const textOf = (content) => (typeof content === 'string' ? content : content.map(({ text }) => text).join(''));
    // Copilot CLI puts the time before each prompt, and adds notices of its own.
    const promptOf = (content) => textOf(content).replace(/<(current_datetime|mode_changed_notice)>.*?<\/\1>\s*/gs, '');
    const isOwn = ({ role, content }) =>
      role === 'tool' || (role === 'user' && /^(?!<system-reminder>)./s.test(promptOf(content)));
    const { role, content } = messages.findLast(isOwn);
    return role === 'tool' ? { toolResult: textOf(content) } : { prompt: promptOf(content) };
  },
  events(move) {
    const id = fresh('chat');
    const chunk = (delta: object, finish_reason = null) => ({
      ...{ id, object: 'chat.completion.chunk', created: 1, model: 'scripted' },
      choices: [{ index: 0, delta, finish_reason }],
    });
    if ('say' in move) return [[chunk({ role: 'assistant', content: move.say })], [chunk({}, 'stop')]];
    const call = {
      index: 0,
      id: fresh('call'),
      type: 'function',
      function: { name: move.name, arguments: JSON.stringify(move.input) },
    };
    return [[], [chunk({ role: 'assistant', tool_calls: [call] }), chunk({}, 'tool_calls')]];
  },
};

export function dialectOf(path: string): Dialect | undefined {
  if (path.endsWith('/v1/messages')) return anthropic;
  if (path.endsWith('/responses')) return openai;
  if (path.endsWith('/chat/completions')) return chat;
  return path.endsWith(':streamGenerateContent') ? google : undefined;
}
