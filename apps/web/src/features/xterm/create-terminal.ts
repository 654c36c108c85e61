import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { Palette } from '@roam/protocol/terminal';
import { alignTerminal, SHARED_OPTIONS } from '@roam/terminal/align';
import { WebLinksAddon } from '@xterm/addon-web-links';
import { type ITerminalAddon, type ITheme, Terminal } from '@xterm/xterm';
import { openLink } from '../../ui/links.ts';
import { PALETTES } from '../../ui/palettes.ts';
import { isPhone } from '../../ui/phone.ts';
import { theme } from '../../ui/theme.ts';
import { FONT_SIZE, MINIMUM_CONTRAST } from './metrics.ts';

const FONT_FAMILY = getComputedStyle(document.documentElement).getPropertyValue('--font-code');
const COLOUR_NAMES = ['Black', 'Red', 'Green', 'Yellow', 'Blue', 'Magenta', 'Cyan', 'White'];

/** xterm measures its cells only once, so wait for this promise before creating a terminal. */
export const fontLoaded = document.fonts.load(`${FONT_SIZE}px ${FONT_FAMILY}`).catch(() => {});

function toXtermTheme({ foreground, background, ansi = [] }: Palette): ITheme {
  const names = [...COLOUR_NAMES.map((name) => name.toLowerCase()), ...COLOUR_NAMES.map((name) => `bright${name}`)];
  return {
    ...Object.fromEntries(names.map((name, index) => [name, ansi[index]])),
    foreground,
    background,
    cursor: foreground,
    cursorAccent: background,
    selectionBackground: '#7a76f055',
  };
}

/** Returns false if WebGL is missing or is emulated in software, where it is slower than xterm's DOM renderer. */
function hasFastWebGl(): boolean {
  const context = document.createElement('canvas').getContext('webgl2', { failIfMajorPerformanceCaveat: true });
  const renderer = context?.getParameter(
    context.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER,
  );
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null && !/swiftshader|llvmpipe/i.test(`${renderer}`);
}

/**
 * Redraws the terminal when a font finishes loading. xterm caches each glyph until `fontFamily` changes, so this
 * toggles a trailing space in that option.
 */
function redrawOnFontLoad(): ITerminalAddon {
  const listening = new AbortController();
  return {
    activate({ options }) {
      const redraw = () => {
        options.fontFamily = options.fontFamily === FONT_FAMILY ? `${FONT_FAMILY} ` : FONT_FAMILY;
      };
      document.fonts.addEventListener('loadingdone', redraw, listening);
    },
    dispose: () => listening.abort(),
  };
}

function followTheme(): ITerminalAddon {
  let stop = () => {};
  return {
    activate({ options }) {
      stop = theme.listen(() => {
        options.theme = toXtermTheme(PALETTES[theme.get()]);
      });
    },
    dispose: () => stop(),
  };
}

export function createTerminal(element: HTMLElement): Terminal {
  const terminal = new Terminal({
    ...SHARED_OPTIONS,
    fontFamily: FONT_FAMILY,
    fontSize: FONT_SIZE,
    theme: toXtermTheme(PALETTES[theme.get()]),
    scrollback: 10 * SCROLLBACK_ROWS,
    minimumContrastRatio: MINIMUM_CONTRAST,
    macOptionClickForcesSelection: true,
    linkHandler: {
      activate: openLink,
      // Show the URL as a tooltip, because the text of an OSC 8 link can differ from its target.
      hover: (_event, url) => element.setAttribute('title', url),
      leave: () => element.removeAttribute('title'),
    },
  });
  alignTerminal(terminal);
  terminal.loadAddon(new WebLinksAddon(openLink));
  terminal.loadAddon(redrawOnFontLoad());
  terminal.loadAddon(followTheme());
  terminal.open(element);
  return terminal;
}

/** Writes output, and resolves once xterm has parsed it and everything that was queued before it. */
export const writeAndWait = (terminal: Terminal, output: Uint8Array | string) =>
  new Promise<void>((resolve) => terminal.write(output, resolve));

/** Switches to the WebGL renderer where that is faster. If WebGL fails, now or later, xterm uses its DOM renderer. */
export async function drawWithWebGl(terminal: Terminal): Promise<void> {
  // Phones keep the DOM renderer, because a finger can only select text that is in the DOM.
  if (isPhone() || !hasFastWebGl()) return;
  try {
    const webGl = new (await import('@xterm/addon-webgl')).WebglAddon();
    webGl.onContextLoss(() => webGl.dispose());
    terminal.loadAddon(webGl);
  } catch {
    // The addon could not be loaded from the server, or the terminal was closed in the meantime.
  }
}
