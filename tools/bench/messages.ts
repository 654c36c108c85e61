// Measures what a session with many large messages costs the server.

import { readFileSync } from 'node:fs';
import { MAX_MESSAGE_LENGTH } from '../../packages/protocol/src/limits.ts';
import { Roam } from '../../test/support/roam.ts';
import { inTurns, timed, using } from './work.ts';

const MESSAGES = { few: 10, many: Number(process.env.BENCH_MESSAGES ?? 1000) };

const peakMemoryMb = (pid) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** The program never shows an input box, so each message waits until it is cancelled. */
async function withMessages(roam, count) {
  roam.write('state/config.toml', `[agents.deaf]\ncommand = ["sleep", "1d"]\ninput = { prompt = "^> " }`);
  const agent = await roam.dispatch({ agent: 'deaf', name: 'deaf' });
  for (let sent = 0; sent < count; sent++) {
    const { id } = await roam.api.post(`${agent.path}/messages`, { text: 'x'.repeat(MAX_MESSAGE_LENGTH) });
    await roam.api.post(`/messages/${id}/cancel`);
  }
  await roam.restart();
  return agent;
}

/** Follows the messages as a page does, and waits for the first frame with them. */
async function openPage({ id, roam }) {
  const events = await roam.api.socket('/events');
  events.send({ type: 'follow', messages: [id] });
  for await (const { type } of events.follow(AbortSignal.timeout(10_000))) if (type === 'messages') break;
  events.close();
}

export function messages() {
  return using(new Roam(), (few) =>
    using(new Roam(), async (many) => {
      const agents = { few: await withMessages(few, MESSAGES.few), many: await withMessages(many, MESSAGES.many) };
      const trial = (agent) => () => timed(() => openPage(agent));
      const times = await inTurns(15, { few: trial(agents.few), many: trial(agents.many) });
      const peak = async (agent) => {
        for (let round = 0; round < 3; round++) await agent.messages();
        return peakMemoryMb((await agent.roam.status()).pid);
      };
      const subject = `${MESSAGES.many.toLocaleString('en')} messages of 100,000 characters`;
      const against = `${MESSAGES.few} messages`;
      return [
        [`${subject}: a page gets the latest`, 'ms', times.many, against, times.few],
        [
          "The same: the server's peak memory, after listing them all",
          'MB',
          await peak(agents.many),
          against,
          await peak(agents.few),
        ],
      ];
    }),
  );
}
