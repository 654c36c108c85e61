import { asWritten } from '@roam/agents/message-text';
import { expect, test } from 'vitest';
import { withSenders } from './senders.ts';

const at = (minute) => new Date(minute * 60_000).toISOString();
const prompt = (text, minute) => ({ type: 'prompt', text, time: at(minute), sender: null });
const message = (text, minute, name, kind = 'owner') => ({
  text,
  createdAt: at(minute),
  sender: { kind, name, id: 'x' },
});
const senders = (entries, messages) => withSenders(entries, messages).map(({ sender }) => sender?.name ?? 'typed');

test('prompts with the same text each get their own sender', () => {
  const messages = [message('Go on', 2, 'laptop'), message('Go on', 4, 'phone')];
  expect(senders([prompt('Go on', 1), prompt('Go on', 3), prompt('Go  on ', 5)], messages)).toEqual([
    'typed',
    'laptop',
    'phone',
  ]);
});

test("an agent's message is shown without its label, and a label that was typed stays text", () => {
  const mail = message('Hello', 1, 'lead', 'agent');
  const written = asWritten(mail);
  expect(withSenders([prompt(written, 2)], [mail])).toMatchObject([{ text: 'Hello', sender: { name: 'lead' } }]);
  expect(withSenders([prompt(written, 2)], [])).toMatchObject([{ text: written, sender: null }]);
});
