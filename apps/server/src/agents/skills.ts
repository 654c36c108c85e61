// Lists the subagents and skills that each agent CLI has, by reading the files that define them.

import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type Environment, homeOf } from '@roam/agents/adapter-api/user-setup';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import { oneLine } from '@roam/agents/state/summary';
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

interface Search {
  root: string;
  pattern: string;
}

/** Returns where a project's glob, such as `.claude/skills/…`, applies among the user's own settings. Variables can move those. */
function searchInUserSettings(pattern: string, profile: Profile, env: Environment): Search[] {
  const [folder = '', ...rest] = pattern.split('/');
  const moved = findAdapter(profile)?.userFolders(env) ?? {};
  if (!Object.hasOwn(moved, folder)) return [{ root: homeOf(env), pattern }];
  const root = moved[folder];
  return root === undefined ? [] : [{ root, pattern: rest.join('/') }];
}

async function* readDefinitions(searches: Search[]) {
  for (const { root, pattern } of searches) {
    const paths = await glob(pattern, { cwd: root, dot: true, deep: MAX_DEPTH }).catch(() => []);
    for (const path of paths.sort().slice(0, MAX_FILES)) {
      const { name = nameInPath(pattern, path), description = '' } = await readFrontMatter(join(root, path));
      if (NAME.test(name)) yield { name, description: oneLine(description) };
    }
  }
}

/**
 * Searches the project `folders` before the user's home, so a project's definition hides a user's definition of the
 * same name.
 */
export async function listSkills(profiles: Profile[], folders: string[], loginEnv: Environment): Promise<Offer[]> {
  const skills = new Map<string, Offer>();
  for (const profile of profiles) {
    const { name: agent, subagent_files = [], skill_files = [], skill_prefix = '/' } = profile;
    const env = { ...loginEnv, ...profile.env };
    for (const [kind, patterns, prefix] of [
      ['subagent', subagent_files, '@'],
      ['skill', skill_files, skill_prefix],
    ] as const) {
      // In the home folder itself, a folder such as `.claude` holds the user's settings, which may have moved elsewhere.
      const projects = [...new Set(folders)].filter((folder) => folder !== homeOf(env));
      const searches = [
        ...projects.flatMap((root) => patterns.map((pattern) => ({ root, pattern }))),
        ...patterns.flatMap((pattern) => searchInUserSettings(pattern, profile, env)),
      ];
      for await (const found of readDefinitions(searches)) {
        const key = [agent, kind, found.name].join(' ');
        if (!skills.has(key)) skills.set(key, { kind, agent, ...found, prefix });
      }
    }
  }
  return [...skills.values()];
}
