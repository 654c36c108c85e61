// Builds the events and the screen of an agent, for tests of what roam makes of them.

import { allProfiles, resolveProfile } from '../../packages/agents/src/profiles.ts';
import { detectState } from '../../packages/agents/src/state/detect-state.ts';
import { EventReader } from '../../packages/agents/src/state/event-reader.ts';

export const RULE = '─'.repeat(40);
const base64 = (text) => Buffer.from(text).toString('base64');
export const status = (state, message) => ({
  type: 'status',
  report: `state=${state}${message ? `:msg=${base64(message)}` : ''}`,
});
export const KEY = { type: 'input', kind: 'key', writer: 'a person' };
export const title = (text) => ({ type: 'title', title: text });
export const hookFrom = (source) => (name, fields) => ({
  type: 'hook',
  payload: JSON.stringify({ roam_source: source, hook_event_name: name, session_id: 'one', ...fields }),
});

/** Builds a screen from rows in which `▮` marks the cursor, and text in «» is dim. */
function buildScreen(rows) {
  const y = rows.findIndex((row) => row.includes('▮'));
  const plain = (row) => row.replace(/[«»▮]/g, '').trimEnd();
  return {
    lines: rows.map(plain),
    solid: rows.map((row) => plain(row.replace(/«(.*?)»/g, (_, dim) => ' '.repeat(dim.length)))),
    cursor: y < 0 ? { x: 0, y: rows.length - 1 } : { x: rows[y].replace(/[«»]/g, '').indexOf('▮'), y },
    showsCursor: y >= 0,
  };
}

export function read(profile, events) {
  const reader = new EventReader(profile, () => allProfiles({}));
  for (const [index, event] of [{ type: 'start', run: 1 }, ...events].entries())
    reader.take({ ...event, number: index + 1, offset: 0, time: index });
  return reader;
}

export function detect(name, events, rows, isResumed) {
  const profile = resolveProfile(name);
  return detectState({
    profile,
    signals: read(profile, events).evidence,
    screen: buildScreen(rows),
    readFile: () => {},
    isResumed,
  });
}
