import { operations } from '@roam/protocol/operations';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { ITEM_LOOKUPS } from '../items.ts';

const all = Object.entries(operations);
const fieldsOf = (schema) => Object.keys(schema?.shape ?? {});

/** The hub runs a move itself, wherever the session is. */
const ANSWERED_BY_THE_HUB = ['POST /sessions/:id/move', 'DELETE /sessions/:id/move'];

test.each(all)('%s has a routing scope that the hub can follow', (name, { scope, query, body, response }) => {
  const [, area, parameter = ''] = name.split('/');
  expect(['here', 'session', 'item', 'machine', 'all']).toContain(scope);
  const isOnSession = area === 'sessions' && parameter === ':id' && !ANSWERED_BY_THE_HUB.includes(name);
  expect(scope === 'session', 'an operation on a session goes to its machine').toBe(isOnSession);
  if (scope === 'item') expect(Object.keys(ITEM_LOOKUPS), 'a way to find the item').toContain(area);
  if (scope === 'machine')
    expect(
      [...fieldsOf(query), ...fieldsOf(body)].some((field) => ['on', 'assignee'].includes(field)),
      'a way to name the machine',
    ).toBe(true);
  if (scope !== 'all' || ['GET /search', 'GET /archive'].includes(name)) return;
  const lists = response instanceof z.ZodObject ? Object.values(response.shape) : [response];
  expect(
    lists.every((list) => list instanceof z.ZodArray),
    'results that can be joined',
  ).toBe(true);
});
