import { type Core, HAS_EXTENDED, type Link } from './internals.ts';

/** Unused links are collected when the table has grown to twice its size after the last collection, plus this many. */
const SWEEP_AFTER = 1000;

/**
 * Replaces xterm's table of hyperlinks with one that keeps a link for as long as any cell uses it. xterm ties a link to
 * the rows that it was printed on. That loses a link that is still open at a clear, and slows each scroll as links grow.
 */
export function keepLinksByCell(core: Core): void {
  const links = new Map<number, Link>();
  const named = new Map<string, number>();
  let lastNumber = 0;
  let limit = SWEEP_AFTER;

  const sweep = () => {
    const used = linksInUse(core);
    for (const number of links.keys()) if (!used.has(number)) links.delete(number);
    for (const [name, number] of named) if (!used.has(number)) named.delete(name);
    limit = 2 * links.size + SWEEP_AFTER;
  };

  const service = core._oscLinkService;
  service.addLineToLink = () => {};
  service.getLinkData = (number) => links.get(number);
  service.registerLink = (link) => {
    if (links.size >= limit) sweep();
    const name = link.id && `${link.id};${link.uri}`;
    const number = (name && named.get(name)) || ++lastNumber;
    if (name) named.set(name, number);
    links.set(number, link);
    return number;
  };
}

function linksInUse({ buffers }: Core): Set<number> {
  const used = new Set<number>();
  for (const { lines } of [buffers.normal, buffers.alt]) {
    for (let y = 0; y < lines.length; y++) {
      const line = lines.get(y);
      for (let x = 0; x < line.length; x++) if (line.getBg(x) & HAS_EXTENDED) used.add(line.getExtended(x)._urlId);
    }
  }
  return used;
}
