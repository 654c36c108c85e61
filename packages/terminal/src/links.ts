import { type Core, HAS_EXTENDED, type Link } from './internals.ts';

/** Links that no cell uses any more are forgotten once there are this many more than were last in use. */
const SWEEP_AFTER = 1000;

/**
 * Keeps a link's target for as long as a cell or the pen has it. xterm ties it to the rows that it was printed on, so
 * it loses an open link at a clear, and each scroll costs as much as there are links.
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
