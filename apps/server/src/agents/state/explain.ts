import { oneLine } from '@roam/agents/summary';
import type { Explanation, Message } from '@roam/protocol/agents';
import { describeEnd } from '@roam/protocol/session-view';
import type { Occupant } from '../session-agent.ts';

type Item = Explanation['evidence'][number];

const item = (source: Item['source'], text: string, time?: number): Item => ({
  source,
  text: oneLine(text),
  at: time === undefined ? null : new Date(time).toISOString(),
});

export async function explain({ session, observer }: Occupant, messages: () => Message[]): Promise<Explanation> {
  await (session.isAlive ? observer.look() : observer.catchUp());
  const { view, evidence } = observer;
  const described = session.describe();
  const items = (['status', 'hook', 'title'] as const).flatMap((source) => {
    const latest = evidence.latest[source];
    return latest ? [item(source, latest.text, latest.time)] : [];
  });

  const { box, menu } = view?.verdict ?? {};
  if (menu) items.push(item('screen', `a menu: ${menu.options.join(' / ')}`));
  else if (box) items.push(item('screen', box.draft ? 'the input box, with text in it' : 'the input box, empty'));
  else if (view?.profile.input.prompt) items.push(item('screen', 'no input box'));
  if (evidence.personsInput) items.push(item('input', 'a person typed', evidence.personsInput.time));

  const reason = !session.isAlive
    ? `It ${describeEnd(described)}.`
    : described.resetsAt
      ? `${described.agent} has reached a usage limit, which resets at ${described.resetsAt}.`
      : (view?.verdict.reason ?? 'It is starting or stopping.');
  return { session: described, reason, evidence: items, messages: messages() };
}
