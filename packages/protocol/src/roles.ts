/** What a link lets its guests do, from least to most. Each role includes those before it. */
export const ROLES = ['view', 'suggest', 'approve', 'drive'] as const;
export type Role = (typeof ROLES)[number];

export const includesRole = (held: Role, needed: Role) => ROLES.indexOf(held) >= ROLES.indexOf(needed);

/** Completes "A guest can …". */
export const ROLE_DEEDS: Record<Role, string> = {
  view: 'watch',
  suggest: 'watch, and propose messages that the owner accepts or drops',
  approve: 'watch, propose messages, and answer dialogs',
  drive: 'watch, send messages, answer dialogs, and type',
};

/** The same for one link. Without a terminal, there is nothing to type into. */
export function roleDeeds({ role, shows }: { role: Role; shows: string }): string {
  return role === 'drive' && shows === 'conversation'
    ? 'watch, send messages, answer dialogs, and interrupt'
    : ROLE_DEEDS[role];
}

/** What the owner must know before handing out a link with this role. */
export function shellWarning(role: Role): string | undefined {
  if (!includesRole(role, 'approve')) return undefined;
  return `${role === 'drive' ? 'Driving' : 'Approving commands'} gives a shell as you: whoever has this link can run anything on your machine, and read your files and keys.`;
}
