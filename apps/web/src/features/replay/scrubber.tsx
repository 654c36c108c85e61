import type { Moment, Timeline } from '@roam/protocol/history';
import type { TimeScale } from './time-scale.ts';

const STEPS = 1000;

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
export const describeTime = (time: number) => clock.format(time);

function describeMoment({ type, code, time }: Moment): string {
  const what = { start: 'Started', input: 'Someone typed', exit: `Exited with code ${code}` }[type];
  return `${what}, ${describeTime(time)}`;
}

const percent = (position: number) => `${100 * position}%`;

/** The bar behind the slider, which shows the periods of output and a marker for each event. */
export function Track({
  timeline,
  scale,
  onSeek,
}: {
  timeline: Timeline;
  scale: TimeScale;
  onSeek(time: number): void;
}) {
  return (
    <div className="replay-track">
      {timeline.activity.map(({ start, end }) => (
        <span
          key={start}
          className="replay-activity"
          style={{
            left: percent(scale.positionAt(start)),
            width: percent(scale.positionAt(end) - scale.positionAt(start)),
          }}
        />
      ))}
      {timeline.moments.map((moment) => (
        // The markers are for the mouse only. Keyboard users have the "Previous event" and "Next event" buttons.
        <span
          key={`${moment.type} ${moment.time}`}
          className={`replay-moment ${moment.type}`}
          aria-hidden
          title={describeMoment(moment)}
          style={{ left: percent(scale.positionAt(moment.time)) }}
          onClick={() => onSeek(moment.time)}
        />
      ))}
    </div>
  );
}

export function Slider({ scale, time, onSeek }: { scale: TimeScale; time: number; onSeek(time: number): void }) {
  return (
    <input
      type="range"
      aria-label="Timeline"
      aria-valuetext={describeTime(time)}
      max={STEPS}
      value={Math.round(scale.positionAt(time) * STEPS)}
      onChange={({ target }) => onSeek(scale.timeAt(target.valueAsNumber / STEPS))}
    />
  );
}
