// Says what is wrong with a request's fields: by their names for programs, and by their labels for people at a form.

import { RoamError } from '@roam/protocol/errors';
import type { FastifySchemaValidationError } from 'fastify';

/** The fields whose names, split into words, are not what a form calls them. */
const LABELS: Record<string, string> = {
  'size.cols': "The terminal's width",
  'size.rows': "The terminal's height",
  size: 'The terminal size',
  args: "The agent's own arguments",
  cwd: 'The folder',
  to: 'The folder',
  pr: "The pull request's number",
  every: 'The time between runs',
  cron: 'The cron schedule',
  resume: "The conversation's id",
  source: 'The URL or folder',
  files: 'The number of files',
  q: 'The search',
};

function labelOf(path: string[]): string {
  const names = path.filter((name) => !/^\d+$/.test(name));
  const words = (names.at(-1) ?? 'request').replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return LABELS[names.join('.')] ?? `The ${words}`;
}

/** roam's own rules already read as "must be…". zod's defaults, such as "Too big: expected string…", do not. */
function ruleOf({ keyword, message = '', params }: FastifySchemaValidationError): string {
  if (/^[a-z]/.test(message)) return message;
  const unit = { string: ' characters', array: ' items' }[`${params.origin}`] ?? '';
  if (keyword === 'too_big') return `must be at most ${params.maximum}${unit}`;
  if (keyword !== 'too_small') return 'is missing, or is not valid';
  if (unit && params.minimum === 1) return 'must not be empty';
  return `must be ${params.inclusive ? 'at least' : 'more than'} ${params.minimum}${unit}`;
}

export function invalidFieldsError(issues: FastifySchemaValidationError[]): RoamError {
  // Some schemas give their own cause and remedy, as two sentences. Those need no field name before them.
  const ownWords = issues.map(({ message = '' }) => /^([A-Z].*?\.) ([A-Z].*\.)$/.exec(message));
  const [, cause, remedy] = ownWords[0] ?? [];
  if (cause && remedy && issues.length === 1) return new RoamError('bad-request', cause, remedy);

  const pathOf = ({ instancePath }: FastifySchemaValidationError) => instancePath.split('/').filter(Boolean);
  const byName = issues.map((issue) => `${pathOf(issue).join('.') || 'request'}: ${issue.message}`);
  const byLabel = issues.map((issue, index) => ownWords[index]?.[1] ?? `${labelOf(pathOf(issue))} ${ruleOf(issue)}.`);
  const wording = { cli: `${byName.join('; ')}.`, web: [...new Set(byLabel)].join(' ') };
  return new RoamError('bad-request', wording, 'Correct that and try again.');
}
