// Everything that an xterm keeps, read straight from its fields and with none of roam's code.

const HAS_EXTENDED = 0x10000000;
const COLOUR = 0x3ffffff;

function attributes(core, fg, bg, extended) {
  const link = extended?.urlId ? core._oscLinkService.getLinkData(extended.urlId) : undefined;
  // SGR 59 leaves every bit of the underline colour set, which looks the same as the default.
  const colour = (extended?._ext ?? 0) & COLOUR;
  const isUnderlined = fg & 0x10000000;
  const underline = isUnderlined ? [(extended?._ext >> 26) & 7 || 1, colour === COLOUR ? 0 : colour] : '';
  return `${(fg >>> 0).toString(16)}/${(bg & ~HAS_EXTENDED).toString(16)}/${underline}/${link?.id ?? ''}${link?.uri ?? ''}`;
}

function row(core, line) {
  const cells = Array.from({ length: core.cols }, (_, x) => {
    const [fg, bg] = [line.getFg(x), line.getBg(x)];
    const look = attributes(core, fg, bg, bg & HAS_EXTENDED ? line.getExtended(x) : undefined);
    // Half of a wide character can leave an empty cell that has attributes. That cell looks the same as a space.
    const isStyled = fg !== 0 || bg > COLOUR;
    const text = line.getString(x) || (isStyled && line.getWidth(x) === 1 ? ' ' : '');
    return `${JSON.stringify(text)}${line.getWidth(x)}${look === '0/0//' ? '' : `<${look}>`}`;
  });
  return `${line.isWrapped ? 'wrapped ' : ''}${cells.join(' ')}`;
}

const characterSets = (sets) => [0, 1, 2, 3].map((level) => sets[level]?.['#'] ?? sets[level]?.q ?? '');

function screen(core, buffer) {
  const saved = buffer.savedCurAttrData;
  return {
    rows:
      buffer.lines.length === 0
        ? []
        : Array.from({ length: core.rows }, (_, y) => row(core, buffer.lines.get(buffer.ybase + y))),
    cursor: buffer === core.buffers.active && [buffer.x, buffer.y],
    region: [buffer.scrollTop, buffer.scrollBottom],
    tabs: Object.keys(buffer.tabs).filter((x) => buffer.tabs[x] && x > 0 && x < core.cols),
    saved: {
      cursor: [Math.min(buffer.savedX, core.cols - 1), Math.min(buffer.savedY, core.rows - 1)],
      attributes: attributes(core, saved.fg, saved.bg, saved.extended),
      sets: [characterSets(buffer.savedCharsets), buffer.savedGlevel],
      modes: [buffer.savedOriginMode, buffer.savedWraparoundMode],
    },
  };
}

export function stateOf({ _core: core }) {
  const { buffers, coreService, mouseStateService, _inputHandler, _charsetService } = core;
  const { fg, bg, extended } = _inputHandler._curAttrData;
  const { flags, mainFlags, altFlags, mainStack, altStack } = coreService.kittyKeyboard;
  const isAlternate = buffers.active === buffers.alt;
  return {
    size: [core.cols, core.rows],
    isAlternate,
    normal: screen(core, buffers.normal),
    alternate: screen(core, buffers.alt),
    pen: attributes(core, fg, bg, extended),
    sets: [characterSets(_charsetService.charsets), _charsetService.glevel, characterSets([_charsetService.charset])],
    modes: { ...coreService.modes, ...coreService.decPrivateModes },
    isCursorHidden: coreService.isCursorHidden,
    newLineMode: core.options.convertEol,
    mouse: [mouseStateService.activeProtocol, mouseStateService.activeEncoding],
    keyboard: [flags, isAlternate ? mainFlags : altFlags, mainStack, altStack],
    title: _inputHandler._windowTitle,
  };
}
