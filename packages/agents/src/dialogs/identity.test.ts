import { expect, test } from 'vitest';
import { MOVE_NOTE } from '../signals/input-notes.ts';
import { DialogIdentity } from './identity.ts';

/** Returns the id that a dialog gets if it is read as `id`, at `moment`, after the dialog "5-first" was open. */
function idAfter(id, moment, { wasFromHook = false, isFromHook = false } = {}) {
  const identity = new DialogIdentity();
  const accept = (open, at) => {
    identity.noteSize(at);
    return identity.accept(open, at).id;
  };
  const start = { now: 0, size: '80x24', lastInput: undefined };
  accept({ dialog: { id: '5-first', kind: 'permission' }, isFromHook: wasFromHook }, start);
  return accept({ dialog: { id, kind: 'permission' }, isFromHook }, { ...start, now: 60_000, ...moment });
}

const input = (note) => ({ lastInput: { event: 6, time: 59_900, note } });

test.each([
  ['a resize', '5-other', { size: '40x12' }, {}],
  ['a key of roam that moves the selection', '5-other', input(MOVE_NOTE), {}],
  ['its hook has come late', '5-other', {}, { isFromHook: true }],
])('a dialog keeps its id after %s', (_, id, moment, sources) => {
  expect(idAfter(id, moment, sources)).toBe('5-first');
});

test.each([
  ['with no cause', '5-other', {}, {}],
  ["after a person's key", '5-other', input(''), {}],
  ["after a person's key and a resize", '5-other', { ...input(''), size: '40x12' }, {}],
  ['after a new report and a resize', '7-other', { size: '40x12' }, {}],
  ['from a hook, during a resize', '5-other', { size: '40x12' }, { wasFromHook: true, isFromHook: true }],
])('other text %s is another dialog', (_, id, moment, sources) => {
  expect(idAfter(id, moment, sources)).toBe(id);
});
