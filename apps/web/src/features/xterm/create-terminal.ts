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

/** xterm measures its cells once, so the font must be there first. */
export const fontLoaded = document.fonts.load(`${FONT_SIZE}px ${FONT_FAMILY}`).catch(() => {});

function themeOf({ foreground, background, ansi = [] }: Palette): ITheme {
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

/** Drawn in software, WebGL is slower than xterm's DOM renderer. */
function hasFastWebGl(): boolean {
  const context = document.createElement('canvas').getContext('webgl2', { failIfMajorPerformanceCaveat: true });
  const renderer = context?.getParameter(
    context.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER,
  );
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null && !/swiftshader|llvmpipe/i.test(`${renderer}`);
}

/** xterm keeps each glyph as it first drew it, until the font setting changes. */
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
        options.theme = themeOf(PALETTES[theme.get()]);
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
    theme: themeOf(PALETTES[theme.get()]),
    scrollback: 10 * SCROLLBACK_ROWS,
    minimumContrastRatio: MINIMUM_CONTRAST,
    macOptionClickForcesSelection: true,
    linkHandler: {
      activate: openLink,
      // The text of such a link need not be its target.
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

/** Resolves once xterm has parsed it, and all that was queued before. */
export const written = (terminal: Terminal, output: Uint8Array | string) =>
  new Promise<void>((resolve) => terminal.write(output, resolve));

/** The DOM renderer stays, or comes back, wherever this fails. */
export async function drawWithWebGl(terminal: Terminal): Promise<void> {
  // A finger selects only text that is in the page.
  if (isPhone() || !hasFastWebGl()) return;
  try {
    const webGl = new (await import('@xterm/addon-webgl')).WebglAddon();
    webGl.onContextLoss(() => webGl.dispose());
    terminal.loadAddon(webGl);
  } catch {
    // The page is cut off from the server, or the terminal has closed.
  }
}
