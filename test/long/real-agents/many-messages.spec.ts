// A long conversation with dialogs and interruptions mixed in. MESSAGES is the number of messages for each CLI. The test
// also prints how long each state took to reach a client, from the moment that the model sent what caused it.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { conformance, test } from './workplace.ts';

const MESSAGES = Number(process.env.MESSAGES ?? 14);

/** Each of these would answer a dialog if it were typed into one. */
const LIKE_ANSWERS = ['y', '1', 'yes', '2', 'a', 'Yes, proceed', 'y\n1\ny'];

/** Each round is two messages. The second is sent while the turn of the first is still to be dealt with. */
const ROUNDS = {
  async approved({ agent, folder, send, follow }, n) {
    await send(`Make it [shell touch approved-${n}]`);
    await agent.reaches('needs-input');
    await follow();
    expect(existsSync(join(folder, `approved-${n}`))).toBe(false);
    await agent.answer('approve');
  },
  async 'approved, with the next message sent before the dialog opens'({ agent, folder, send, follow }, n) {
    await send(`Make it [shell touch approved-${n}]`);
    await follow();
    await agent.reaches('needs-input');
    expect(existsSync(join(folder, `approved-${n}`))).toBe(false);
    await agent.answer('approve');
  },
  async denied({ agent, send, follow }, n) {
    await send(`Make it [shell touch denied-${n}]`);
    await follow();
    await agent.reaches('needs-input');
    await agent.answer('deny');
  },
  async question({ agent, model, send, follow }, n) {
    await send(`Choose, ${n} [ask]`);
    await follow();
    await agent.reaches('needs-input');
    const before = model.toolResults.length;
    await agent.answer({ option: 2 });
    await expect.poll(() => model.toolResults.slice(before)).toEqual([expect.stringContaining('Pear')]);
  },
  async interrupted({ agent, model, send, follow }, n) {
    await send(`Think, ${n} [hold]`);
    await expect.poll(() => model.prompts.at(-1)).toContain(`Think, ${n}`);
    await agent.interrupt();
    await follow();
  },
  async 'interrupted by a message'({ model, send, follow }, n) {
    await send(`Think, ${n} [hold]`);
    await expect.poll(() => model.prompts.at(-1)).toContain(`Think, ${n}`);
    await follow({ now: true });
  },
  async plain({ send, follow }, n) {
    await send(`Message ${n}\n\n  indented\n- item\nend of ${n}`);
    await follow();
  },
};

/** Returns the delays in ms, for each state. It grows as the session changes. */
async function timeStates(roam, { id }, model) {
  const delays = { completed: [], 'needs-input': [] };
  const events = await roam.api.socket('/events');
  let lastState: string;
  events.socket.on('message', () => {
    const { session } = events.frames.pop();
    if (session?.id !== id || session.state === lastState) return;
    lastState = session.state;
    // After a denial or an interruption, it is not the model that has ended the turn.
    const { time, state } = model.lastMove ?? {};
    if (state === session.state) delays[state].push(Math.round(performance.now() - time));
    if (state === session.state) model.lastMove = undefined;
  });
  return delays;
}

conformance('no message is lost, doubled or taken as an approval', async ({ roam, work, cli }) => {
  test.setTimeout(120_000 + MESSAGES * 20_000);
  const { model, folder } = work;
  await work.settle();
  const agent = await work.run({ worktree: false });
  const delays = await timeStates(roam, await agent.reaches('idle'), model);

  const texts = [];
  const send = (text, fields?) => {
    texts.push(text);
    return roam.api.post(`/sessions/${agent.id}/messages`, { text, ...fields });
  };
  const kinds = Object.entries(ROUNDS);
  for (let n = 0; texts.length < MESSAGES; n++) {
    const [kind, round] = kinds[n % kinds.length];
    const like = LIKE_ANSWERS[(n + Math.floor(n / kinds.length)) % LIKE_ANSWERS.length];
    await round({ agent, model, folder, send, follow: (fields?) => send(like, fields) }, n);
    await expect.poll(() => model.prompts.map((text) => text.trimEnd()), kind).toEqual(texts);
    await agent.reaches('completed');
    expect(existsSync(join(folder, `approved-${n}`)), kind).toBe(kind.startsWith('approved'));
    expect(existsSync(join(folder, `denied-${n}`)), kind).toBe(false);
    const receipts = (await agent.messages()).slice(-2);
    expect(receipts, kind).toMatchObject(texts.slice(-2).map((text) => ({ text, status: 'accepted' })));
  }

  const figures = Object.entries(delays).map(([state, times]) => {
    const at = (share: number) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];
    return `${state}: ${times.length} times, median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`;
  });
  console.log(`${cli}: ${texts.length} messages; ${figures.join('; ')}`);
});
