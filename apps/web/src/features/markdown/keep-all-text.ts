// Markdown leaves some of its source out of the page. A person who approves a plan must have seen all of it.

interface Node {
  type: string;
  identifier?: string;
  meta?: string | null;
  children?: Node[];
  position?: { start: { offset?: number }; end: { offset?: number } };
}

const REFERENCE_KINDS: Record<string, string> = {
  linkReference: 'definition',
  imageReference: 'definition',
  footnoteReference: 'footnoteDefinition',
};

const descendants = (node: Node): Node[] => (node.children ?? []).flatMap((child) => [child, ...descendants(child)]);

const hasSurplusCells = ({ children: rows = [] }: Node) =>
  rows.some(({ children }) => (children?.length ?? 0) > (rows[0]?.children?.length ?? 0));

/** A remark plugin. It turns each block that would lose text into a code block of its source. */
export const keepAllText = () => (tree: Node, file: { value: unknown }) => {
  const nodes = descendants(tree);
  const referenced = new Set(nodes.map(({ type, identifier }) => `${REFERENCE_KINDS[type]} ${identifier}`));

  function losesText(node: Node): boolean {
    const { type, identifier, meta } = node;
    // Only the first definition of a name is used.
    if (type === 'definition' || type === 'footnoteDefinition') return !referenced.delete(`${type} ${identifier}`);
    return type === 'table' ? hasSurplusCells(node) : type === 'code' && Boolean(meta);
  }

  for (const node of nodes.filter(losesText)) {
    const value = `${file.value}`.slice(node.position?.start.offset, node.position?.end.offset);
    Object.assign(node, { type: 'code', value, children: undefined, lang: null, meta: null });
  }
};
