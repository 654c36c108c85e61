// Lists the subagents and skills that each agent CLI has, by reading the files that define them.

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

const frontMatterSchema = z.object({ name: z.string().optional(), description: z.string().optional() });

/**
 * Returns no fields if the front matter is invalid. Agent CLIs accept such a file, so it is still listed, under its
 * file name.
 */
async function readFrontMatter(path: string): Promise<z.infer<typeof frontMatterSchema>> {
  try {
    if ((await stat(path)).size > MIB) return {};
    const text = new TextDecoder().decode(await readFile(path));
    if (path.endsWith('.toml')) return frontMatterSchema.parse(parseToml(text));
    return frontMatterSchema.parse(parseYaml(/^---\s*\n(.*?)\r?\n---/s.exec(text)?.[1] ?? '', { logLevel: 'error' }));
  } catch {
    return {};
  }
}

/**
 * Derives a name from the part of the path that the pattern's stars match, such as `git:commit` for
 * commands/git/commit.toml.
 */
function nameInPath(pattern: string, path: string): string {
  const [start = '', ...rest] = pattern.split('*');
  return path.slice(start.length, path.length - (rest.at(-1)?.length ?? 0)).replaceAll('/', ':');
}

async function* readDefinitions(patterns: string[] = [], roots: string[]) {
  for (const root of roots) {
    for (const pattern of patterns) {
      const paths = await glob(pattern, { cwd: root, dot: true, deep: MAX_DEPTH }).catch(() => []);
      for (const path of paths.sort().slice(0, MAX_FILES)) {
        const { name = nameInPath(pattern, path), description = '' } = await readFrontMatter(join(root, path));
        if (NAME.test(name)) yield { name, description: oneLine(description) };
      }
    }
  }
}

/**
 * Searches the project `folders` before the user's home, so a project's definition hides a user's definition of the
 * same name.
 */
export async function listSkills(profiles: Profile[], folders: string[]): Promise<Offer[]> {
  const roots = [...new Set([...folders, homedir()])];
  const skills = new Map<string, Offer>();
  for (const { name: agent, subagent_files, skill_files, skill_prefix = '/' } of profiles) {
    for (const [kind, patterns, prefix] of [
      ['subagent', subagent_files, '@'],
      ['skill', skill_files, skill_prefix],
    ] as const) {
      for await (const found of readDefinitions(patterns, roots)) {
        const key = [agent, kind, found.name].join(' ');
        if (!skills.has(key)) skills.set(key, { kind, agent, ...found, prefix });
      }
    }
  }
  return [...skills.values()];
}
