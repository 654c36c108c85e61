// Applies roam's permission modes to OpenCode's requests. roam's plugin uses this.

import type { PermissionMode } from '@roam/protocol/states';
import { isProjectFile, type Project } from '../../adapter-api/project-file.ts';

/** The plugin's options, which the adapter sets. */
export interface Options {
  mode?: PermissionMode;
  project: Project;
  /** Set if the agent gets roam's tools: those that need no approval. */
  allowedTools?: string[];
}

type Effect = 'allow' | 'ask' | 'deny';

export interface PermissionRequest {
  action: string;
  resources: string[];
  /** What OpenCode's defaults and the user's rules say. */
  effect: Effect;
}

const HARMLESS_ACTIONS = ['read', 'glob', 'grep', 'question', 'skill', 'subagent', 'external_directory'];

/** A pattern is a resource, or the start of one with a `*`. `touch *` also covers `touch` alone. */
function covers(pattern: string, resource: string): boolean {
  return pattern.endsWith('*') ? `${resource} `.startsWith(pattern.slice(0, -1)) : pattern === resource;
}

/**
 * OpenCode allows nearly everything by default, and a plugin cannot tell that default from a rule. So in the modes that
 * ask, only the patterns that the user has chosen "Always allow" for during this run go unasked.
 */
export class PermissionGate {
  private readonly asked = new Map<string, { action: string; save: string[] }>();
  private readonly alwaysAllowed: { action: string; save: string[] }[] = [];

  noteEvent(
    type: string,
    data: { id?: string; requestID?: string; action?: string; save?: string[]; reply?: string },
  ): void {
    const { id = '', requestID = '', action = '', save = [], reply } = data;
    if (type === 'permission.asked') this.asked.set(id, { action, save });
    if (type !== 'permission.replied') return;
    const request = this.asked.get(requestID);
    if (request && reply === 'always') this.alwaysAllowed.push(request);
    this.asked.delete(requestID);
  }

  decide({ mode, project, allowedTools = [] }: Options, { action, resources, effect }: PermissionRequest): Effect {
    if (allowedTools.some((name) => action === `roam_${name}`)) return 'allow';
    if (!mode || mode === 'bypass' || HARMLESS_ACTIONS.includes(action)) return effect;
    if (mode === 'plan') return 'deny';
    const patterns = this.alwaysAllowed.filter((saved) => saved.action === action).flatMap(({ save }) => save);
    const isAllowed = (resource: string) =>
      patterns.some((pattern) => covers(pattern, resource)) ||
      (mode === 'edits' && action === 'edit' && isProjectFile(resource, project));
    return resources.length > 0 && resources.every(isAllowed) ? effect : 'ask';
  }
}
