/** Returns the standard name of a time zone from a `TZ` variable or an agent's text, or undefined if it is unknown. */
export function knownZone(name: string | undefined): string | undefined {
  if (!name) return undefined;
  try {
    // `TZ` may have a colon before the name.
    return new Intl.DateTimeFormat('en', { timeZone: name.replace(/^:/, '') }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
