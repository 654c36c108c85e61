// Turns a machine's checked answer into the hub's own: with the machine's name, the hub's URLs, and no word about a
// session that is elsewhere.

import { LOCAL_MACHINE, onMachine } from '@roam/protocol/machine-text';
import { processSchema } from '@roam/protocol/processes';
import { type Session, sessionSchema } from '@roam/protocol/schemas';
import { ticketSchema } from '@roam/protocol/teams';
import { trashEntrySchema } from '@roam/protocol/trash';
import * as z from 'zod';
import { BadAnswerError, printable, withPrintableLabels } from '../machines/checks.ts';
import type { RemoteMachine } from '../machines/remote-machine.ts';
import type { RemoteSessions } from '../machines/remote-sessions.ts';
import type { Fields } from './hub-request.ts';
import type { Whereabouts } from './whereabouts.ts';

export interface RelabelDeps {
  remoteSessions: RemoteSessions;
  whereabouts: Whereabouts;
  /** Turns a machine's view of a session into the hub's. */
  present(machine: RemoteMachine, view: Session): Session;
  baseUrl(): string;
}

/** In a list, the item is left out instead. That is no lie if the session has just moved away from the machine. */
class ForeignSessionError extends BadAnswerError {
  constructor(machine: string, sessionId: string) {
    super(`"${machine}" spoke of the session ${sessionId}, which is on another machine`);
  }
}

export function unlessForeign(check: () => void): boolean {
  try {
    check();
    return true;
  } catch (error) {
    if (error instanceof ForeignSessionError) return false;
    throw error;
  }
}

/** Calls `visit` for each object in a value, with the shape of its schema. */
function eachObject(
  schema: z.core.$ZodType,
  value: unknown,
  visit: (shape: z.ZodRawShape, object: Fields) => void,
): void {
  if (!(value instanceof Object)) return;
  if (schema instanceof z.ZodNullable || schema instanceof z.ZodOptional) eachObject(schema.unwrap(), value, visit);
  else if (schema instanceof z.ZodArray) {
    const items = value as unknown[];
    for (const item of items.splice(0))
      if (unlessForeign(() => eachObject(schema.element, item, visit))) items.push(item);
  } else if (schema instanceof z.ZodDiscriminatedUnion) {
    const { type } = value as Fields;
    const option = schema.options.find((other) => (other as z.ZodObject).shape.type.value === type);
    if (option) eachObject(option, value, visit);
  } else if (schema instanceof z.ZodObject) {
    for (const [key, field] of Object.entries(schema.shape)) eachObject(field, (value as Fields)[key], visit);
    visit(schema.shape, value as Fields);
  }
}

/** Keeps the part of a link that is the same on every server. */
function onHub(url: string, baseUrl: string): string {
  return baseUrl + printable(/(\/g\/\w+#\w+|(\/g\/\w+)?\/s\/\w+(\/conversation)?(\?.*)?)$/.exec(url)?.[0] ?? '/');
}

/** Changes `value` in place, and returns it. */
export function relabel<Value>(deps: RelabelDeps, machine: RemoteMachine, schema: z.ZodType, value: Value): Value {
  const { remoteSessions, whereabouts, present, baseUrl } = deps;
  function claim(sessionId: string): void {
    if (!remoteSessions.maySpeakFor(machine, sessionId)) throw new ForeignSessionError(machine.name, sessionId);
    whereabouts.noteSession(sessionId, machine);
  }

  // A schema that extends another has the same objects for the fields that they share.
  eachObject(schema, value, (shape, object) => {
    const { id, sessionId } = object as { id: string; sessionId?: string };
    for (const key of ['name', 'sessionName', 'title'])
      if (typeof object[key] === 'string') object[key] = printable(object[key]);
    if (shape.state === sessionSchema.shape.state) {
      claim(id);
      Object.assign(object, present(machine, withPrintableLabels(object as Session)));
      return;
    }
    if (sessionId !== undefined) claim(sessionId);
    if (sessionId !== undefined && typeof object.url === 'string') object.url = onHub(object.url, baseUrl());
    if (object.machine === LOCAL_MACHINE) object.machine = machine.name;
    else if ('machine' in object) throw new BadAnswerError(`"${machine.name}" spoke of another machine`);
    if ('sender' in object && sessionId) whereabouts.noteItem(id, { sessionId });
    if (shape.ports === processSchema.shape.ports) whereabouts.noteItem(id, { machine });
    // These two are named by each machine for itself, so the names alone would clash.
    if (shape.history === ticketSchema.shape.history) object.id = onMachine(machine.name, printable(id));
    if (shape.dropped === trashEntrySchema.shape.dropped) object.name = onMachine(machine.name, `${object.name}`);
  });
  return value;
}
