// A hub trusts nothing that a machine sends. Every value passes through a schema here before anything else reads it.

import { ERROR_STATUS, type ErrorBody, RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import { describeIssues, errorSchema, type Session, sessionSchema } from '@roam/protocol/schemas';
import type * as z from 'zod';

/** What a machine of the previous release means when it leaves out a field. Start this list again at each release. */
// biome-ignore format: grouped by the object that has the fields
const ADDED_FIELDS: Record<PropertyKey, unknown> = {
  machine: LOCAL_MACHINE, reachable: true, lastSeenAt: null, move: null, isCoordinator: false, archivedAt: null, shell: null,
  timeZone: null, canPush: true, canOpenPullRequest: true,
  installed: true, trash: null, cleanUp: null, kind: null, oldKind: null,
  pairedBy: null, isHub: false, niceness: 0,
};

export class BadAnswerError extends RoamError {
  constructor(problem: string) {
    super(
      'bad-answer',
      `A machine sent something that roam cannot use: ${printable(problem).slice(0, 300)}.`,
      'Check that it runs roam, in a version close to that of the hub.',
    );
  }
}

/** Removes what a terminal would take as a command. */
export const printable = (text: string) => text.replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/g, '');

function addMissingField(value: unknown, path: PropertyKey[]): void {
  const parent = path.slice(0, -1).reduce((object, key) => (object as Record<PropertyKey, unknown>)?.[key], value);
  const field = path.at(-1) ?? '';
  if (parent instanceof Object && !(field in parent) && Object.hasOwn(ADDED_FIELDS, field))
    Object.assign(parent, { [field]: ADDED_FIELDS[field] });
}

/** Fields that the schema does not know, as a newer machine may send, are dropped. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const first = schema.safeParse(value);
  if (first.success) return first.data;
  for (const { path } of first.error.issues) addMissingField(value, path);
  const second = schema.safeParse(value);
  if (second.success) return second.data;
  throw new BadAnswerError(describeIssues(second.error.issues));
}

/** Clients print these fields as they are, because a server lets no control character into them. */
export function withPrintableLabels<View extends Session>(view: View): View {
  if (!/^\w{1,40}$/.test(view.id)) throw new BadAnswerError('a session has an invalid id');
  const oneLine = (text: string) => printable(text).replace(/[\t\n]/g, ' ');
  for (const key of ['name', 'group', 'agent', 'repo', 'summary'] as const) {
    const text = view[key];
    if (text !== null) view[key] = oneLine(text);
  }
  view.warnings = view.warnings.map(printable);
  return view;
}

export const checkedSession = (value: unknown) => withPrintableLabels(checked(sessionSchema, value));

export function checkedError(body: unknown): RoamError {
  const { success, data } = errorSchema.shape.error.safeParse(body);
  if (!success) return new BadAnswerError('an error without a cause');
  const { code, message, remedy, details, web } = data;
  return RoamError.from({
    // A newer machine may have more codes.
    code: Object.hasOwn(ERROR_STATUS, code) ? (code as ErrorBody['code']) : 'refused',
    message: printable(message),
    remedy: printable(remedy),
    details: details?.map(printable),
    web,
  });
}
