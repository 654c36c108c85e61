/** Shows lines verbatim, such as git's output, a list of files or a command to copy. */
export function Lines({ lines }: { lines: string[] }) {
  return <pre className="lines">{lines.join('\n')}</pre>;
}
