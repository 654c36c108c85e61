/** Timers stand still while a machine sleeps, and overflow after 24 days, so the clock is read again this often. */
const CHECK_MS = 30_000;

/** Calls back at a time of the clock. Returns the function that cancels it. */
export function setAlarm(time: number, ring: () => void): () => void {
  let timer: NodeJS.Timeout;
  const wait = () => {
    timer = setTimeout(
      () => (Date.now() >= time ? ring() : wait()),
      Math.min(Math.max(time - Date.now(), 0), CHECK_MS),
    );
  };
  wait();
  return () => clearTimeout(timer);
}
