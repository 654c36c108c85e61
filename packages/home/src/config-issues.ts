// Turns the problems that zod finds in config.toml into a cause and a remedy, with a suggestion for a mistyped name.

import { didYouMean } from '@roam/protocol/near-match';
import { describeIssues } from '@roam/protocol/schemas';
import type * as z from 'zod';
import { configSchema } from './config-schema.ts';

type Issue = z.core.$ZodIssue;

interface TableSchema {
  properties?: Record<string, TableSchema>;
  /** The schema of every entry, in a table whose keys the user chooses, such as `[repos.NAME]`. */
  additionalProperties?: TableSchema;
}

/** Returns the keys that the table at this path may have. */
function knownKeys(path: PropertyKey[]): string[] {
  let table = configSchema.toJSONSchema({ io: 'input', unrepresentable: 'any' }) as TableSchema | undefined;
  for (const key of path) table = table?.properties?.[String(key)] ?? table?.additionalProperties;
  return Object.keys(table?.properties ?? {});
}

function describeIssue(issue: Issue): string {
  if (issue.code !== 'unrecognized_keys') return describeIssues([issue]);
  return issue.keys.map((key) => `"${[...issue.path, key].join('.')}" is not a setting`).join('; ');
}

function suggestNearMatches(issue: Issue): string {
  if (issue.code === 'unrecognized_keys') {
    const known = knownKeys(issue.path);
    return issue.keys.map((key) => didYouMean(key, known)).join('');
  }
  const isMistypedChoice = issue.code === 'invalid_value' && typeof issue.input === 'string';
  return isMistypedChoice ? didYouMean(String(issue.input), issue.values.map(String)) : '';
}

/** The issues must come from a parse with `reportInput`, so that they include the mistyped values. */
export function describeConfigIssues(issues: Issue[]): { cause: string; remedy?: string } {
  const cause = issues.map(describeIssue).join('; ');
  const suggestions = issues.map(suggestNearMatches).join('');
  const unknown = issues.find(({ code }) => code === 'unrecognized_keys');
  if (!unknown) return { cause, remedy: suggestions ? `${suggestions}Correct the file and try again.` : undefined };

  const section = unknown.path.length > 0 ? ` in [${unknown.path.join('.')}]` : '';
  return { cause, remedy: `${suggestions}The settings${section} are ${knownKeys(unknown.path).join(', ')}.` };
}
