import '@xterm/xterm/css/xterm.css';
import '../xterm/terminal.css';
import './replay.css';
import { useStore } from '@nanostores/react';
import type { Timeline } from '@roam/protocol/history';
import type { Session } from '@roam/protocol/schemas';
import { Download, Pause, Play, SkipBack, SkipForward } from 'lucide-react';
import { use, useEffect, useMemo, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { PALETTES } from '../../ui/palettes.ts';
import { theme } from '../../ui/theme.ts';
import { useAction } from '../../ui/use-action.ts';
import { fontLoaded } from '../xterm/create-terminal.ts';
import { downloadCast } from './download.ts';
import { Player } from './player.ts';
import { createReplayScreen } from './replay-screen.ts';
import { describeTime, Slider, Track } from './scrubber.tsx';
import { TimeScale } from './time-scale.ts';

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 64];

/**
 * During playback, "Previous event" skips an event that was this recent. Otherwise it would keep returning to that
 * event.
 */
const JUST_PASSED_MS = 1000;

export default function ReplayPane({ session }: { session: Session }) {
  use(fontLoaded);
  const frame = useRef<HTMLDivElement>(null);
  const [loaded, setLoaded] = useState<{ player: Player; timeline: Timeline }>();
  const [error, setError] = useState<unknown>();
  const { background } = PALETTES[useStore(theme)];

  useEffect(() => {
    if (!frame.current) return;
    const screen = createReplayScreen(frame.current);
    const stop = new AbortController();
    const { signal } = stop;
    const params = { id: session.id };
    const load = (offset: number) => api('GET /sessions/:id/recording', { params, query: { offset } });
    api('GET /sessions/:id/timeline', { params, signal }).then(
      (timeline) => {
        if (signal.aborted) return;
        const player = new Player(timeline, load, screen);
        signal.addEventListener('abort', () => player.close());
        player.change({ isPlaying: true });
        setLoaded({ player, timeline });
      },
      (failure) => {
        if (!signal.aborted) setError(failure);
      },
    );
    return () => {
      stop.abort();
      screen.close();
    };
  }, [session.id]);

  return (
    <>
      <div className="terminal-pane replay-screen" style={{ background }}>
        <div className="terminal-frame" ref={frame} />
      </div>
      <div className="replay-bar">
        <ErrorMessage error={error} />
        {loaded ? <Controls session={session} {...loaded} /> : !error && <p className="muted">Reading the journal…</p>}
      </div>
    </>
  );
}

function Controls({ session, player, timeline }: { session: Session; player: Player; timeline: Timeline }) {
  const { time, isPlaying, speed, skipsIdle, error } = useStore(player.playback);
  const download = useAction(() => downloadCast(session));
  const scale = useMemo(() => new TimeScale(timeline.activity, skipsIdle), [timeline, skipsIdle]);
  const track = useMemo(
    () => <Track timeline={timeline} scale={scale} onSeek={(time) => player.change({ time })} />,
    [timeline, scale, player],
  );
  const seek = (to: number) => player.change({ time: Math.min(Math.max(to, scale.start), scale.end) });
  const previous = timeline.moments.findLast((moment) => moment.time < time - (isPlaying ? JUST_PASSED_MS * speed : 0));
  const next = timeline.moments.find((moment) => moment.time > time);

  return (
    <>
      <ErrorMessage error={error ?? download.error} />
      <div className="replay-timeline">
        {track}
        <Slider scale={scale} time={time} onSeek={seek} />
      </div>
      <div className="replay-controls">
        <div className="bar-buttons">
          <Button className="button quiet" aria-label="Previous event" onPress={() => seek(previous?.time ?? 0)}>
            <SkipBack />
          </Button>
          <Button
            className="button quiet"
            aria-label={isPlaying ? 'Pause' : 'Play'}
            autoFocus
            onPress={() => player.change({ isPlaying: !isPlaying })}
          >
            {isPlaying ? <Pause /> : <Play />}
          </Button>
          <Button className="button quiet" aria-label="Next event" onPress={() => seek(next?.time ?? scale.end)}>
            <SkipForward />
          </Button>
        </div>
        <time dateTime={new Date(time).toISOString()}>{describeTime(time)}</time>
        <span className="muted spacer">{timeline.dropped > 0 && 'Earlier output was deleted.'}</span>
        <label>
          <input type="checkbox" checked={skipsIdle} onChange={() => player.change({ skipsIdle: !skipsIdle })} />
          Skip idle time
        </label>
        <select
          className="button"
          aria-label="Speed"
          value={speed}
          onChange={({ target }) => player.change({ speed: Number(target.value) })}
        >
          {SPEEDS.map((choice) => (
            <option key={choice} value={choice}>
              {choice}×
            </option>
          ))}
        </select>
        <Button className="button" isPending={download.isPending} onPress={() => download.run()}>
          <Download />
          Export
        </Button>
      </div>
    </>
  );
}
