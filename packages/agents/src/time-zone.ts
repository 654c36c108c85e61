/** The zone that a `TZ` variable or an agent's words name, if it is a known one. */
export function knownZone(name: string | undefined): string | undefined {
  try {
    return name
      ? new Intl.DateTimeFormat('en', { timeZone: name.replace(/^:/, '') }).resolvedOptions().timeZone
      : undefined;
  } catch {
    return undefined;
  }
}
