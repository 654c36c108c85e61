/** The roles that a share link can give its guests, from least to most access. Each role includes the earlier roles. */
export const ROLES = ['view', 'suggest', 'approve', 'drive'] as const;
export type Role = (typeof ROLES)[number];

export const includesRole = (held: Role, needed: Role) => ROLES.indexOf(held) >= ROLES.indexOf(needed);

/** Each text completes the sentence "A guest can …". */
export const ROLE_ABILITIES: Record<Role, string> = {
  view: 'watch',
  suggest: 'watch, and propose messages that the owner accepts or drops',
  approve: 'watch, propose messages, and answer dialogs',
  drive: 'watch, send messages, answer dialogs, and type',
};

/** Like `ROLE_ABILITIES`, but for one link: the guests of a conversation link have no terminal to type into. */
export function describeAbilities({ role, shows }: { role: Role; shows: string }): string {
  return role === 'drive' && shows === 'conversation'
    ? 'watch, send messages, answer dialogs, and interrupt'
    : ROLE_ABILITIES[role];
}

/** Returns the warning that the owner must see before handing out a link with this role, if the role needs one. */
export function shellWarning(role: Role): string | undefined {
  if (!includesRole(role, 'approve')) return undefined;
  return `${role === 'drive' ? 'Driving' : 'Approving commands'} gives a shell as you: whoever has this link can run anything on your machine, and read your files and keys.`;
}
