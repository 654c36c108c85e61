const FIRST_PAUSE_MS = 100;
const MAX_PAUSE_MS = 5000;

/** The pause before connecting again. It varies, so that the machines of a hub that restarts do not all come at once. */
export const retryPauseMs = (failures: number, maxMs = MAX_PAUSE_MS) =>
  Math.min(FIRST_PAUSE_MS * 2 ** failures, maxMs) * (0.5 + Math.random() / 2);
