import type { IParser } from '@xterm/headless';
import type { ExtraState } from './modes.ts';

/** Returns an `ExtraState` that follows the parsed output. Each handler returns false, so that xterm's own still runs. */
export function trackExtraState(parser: IParser): ExtraState {
  const state: ExtraState = { modifyOtherKeys: 0, alternateScroll: undefined, colours: new Map() };
  const onOsc = (code: number, handle: (data: string) => void) =>
    parser.registerOscHandler(code, (data) => {
      handle(data);
      return false;
    });

  parser.registerCsiHandler({ prefix: '>', final: 'm' }, ([resource, level]) => {
    if (resource === 4) state.modifyOtherKeys = Number(level ?? 0);
    return false;
  });
  for (const final of ['h', 'l']) {
    parser.registerCsiHandler({ prefix: '?', final }, (modes) => {
      if (modes.includes(1007)) state.alternateScroll = final === 'h';
      return false;
    });
  }
  parser.registerEscHandler({ final: 'c' }, () => {
    state.modifyOtherKeys = 0;
    state.alternateScroll = undefined;
    return false;
  });

  onOsc(7, (url) => {
    state.folder = url || undefined;
  });

  // The holder's filter splits these sequences, so that each one sets a single colour.
  onOsc(4, (data) => {
    const [index, colour = ''] = data.split(';');
    state.colours.set(`4;${index}`, colour);
  });
  onOsc(104, (data) => {
    const slots = data ? data.split(';').map((index) => `4;${index}`) : [...state.colours.keys()];
    for (const slot of slots) if (slot.startsWith('4;')) state.colours.delete(slot);
  });
  for (const code of [10, 11, 12]) {
    onOsc(code, (colour) => state.colours.set(`${code}`, colour));
    onOsc(code + 100, () => state.colours.delete(`${code}`));
  }
  return state;
}
