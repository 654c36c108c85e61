import type { Session } from '@roam/protocol/schemas';
import { useEffect, useState } from 'react';

const SLOW_MS = 20_000;
const COUNTING_MS = 1000;

/** Returns the current time. It updates every second while a countdown is near its end, and less often otherwise. */
export function useNow(sessions: Session[]): number {
  const [now, setNow] = useState(Date.now);
  const isNear = (timestamp?: string | null) => timestamp && Date.parse(timestamp) - now < 60_000 + SLOW_MS;
  const isCounting = sessions.some(({ schedule, resetsAt }) => isNear(schedule?.nextRunAt) || isNear(resetsAt));
  useEffect(() => {
    setNow(Date.now());
    const timer = setInterval(() => setNow(Date.now()), isCounting ? COUNTING_MS : SLOW_MS);
    return () => clearInterval(timer);
  }, [isCounting]);
  return now;
}
