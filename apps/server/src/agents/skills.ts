// The subagents and skills that agents have, as their own files define them.

import { readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Profile } from '@roam/agents/profile/schema';
import { oneLine } from '@roam/agents/summary';
import type { Offer } from '@roam/protocol/agents';
import { MIB } from '@roam/protocol/limits';
import { parse as parseToml } from 'smol-toml';
import { glob } from 'tinyglobby';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';

const MAX_FILES = 500;
const MAX_DEPTH = 6;
const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.:-]{0,99}$/u;

const headSchema = z.object({ name: z.string().optional(), description: z.string().optional() });

/** Agents are more lenient than YAML is, so a file whose head cannot be read is still offered, by its own name. */
async function headOf(path: string): Promise<z.infer<typeof headSchema>> {
  try {
    if ((await stat(path)).size > MIB) return {};
    const text = new TextDecoder().decode(await readFile(path));
    if (path.endsWith('.toml')) return headSchema.parse(parseToml(text));
    return headSchema.parse(parseYaml(/^---\s*\n(.*?)\r?\n---/s.exec(text)?.[1] ?? '', { logLevel: 'error' }));
  } catch {
    return {};
  }
}

/** What the pattern's stars stand for, such as `git:commit` for commands/git/commit.toml. */
function nameInPath(pattern: string, path: string): string {
  const [start = '', ...rest] = pattern.split('*');
  return path.slice(start.length, path.length - (rest.at(-1)?.length ?? 0)).replaceAll('/', ':');
}

async function* definitions(patterns: string[] = [], roots: string[]) {
  for (const root of roots) {
    for (const pattern of patterns) {
      const paths = await glob(pattern, { cwd: root, dot: true, deep: MAX_DEPTH }).catch(() => []);
      for (const path of paths.sort().slice(0, MAX_FILES)) {
        const { name = nameInPath(pattern, path), description = '' } = await headOf(join(root, path));
        if (NAME.test(name)) yield { name, description: oneLine(description) };
      }
    }
  }
}

/** A project's own definition comes first, and hides the user's of the same name. */
export async function listSkills(profiles: Profile[], folders: string[]): Promise<Offer[]> {
  const roots = [...new Set([...folders, homedir()])];
  const offers = new Map<string, Offer>();
  for (const { name: agent, subagent_files, skill_files, skill_prefix = '/' } of profiles) {
    for (const [kind, patterns, prefix] of [
      ['subagent', subagent_files, '@'],
      ['skill', skill_files, skill_prefix],
    ] as const) {
      for await (const found of definitions(patterns, roots)) {
        const key = [agent, kind, found.name].join(' ');
        if (!offers.has(key)) offers.set(key, { kind, agent, ...found, prefix });
      }
    }
  }
  return [...offers.values()];
}
