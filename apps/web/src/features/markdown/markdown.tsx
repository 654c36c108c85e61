import './markdown.css';
import { CatchBoundary } from '@tanstack/react-router';
import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { isWebPage } from '../../ui/links.ts';
import { keepAllText } from './keep-all-text.ts';

/** Longer text is shown as plain text, because parsing it would take too long. */
const MAX_LENGTH = 30_000;

/**
 * Parsing is also too slow with very many inline marks, deeply nested blocks, or a very wide table, whose short rows
 * the parser pads to the width of the first row.
 */
const MAX_MARKS = 2000;
const TOO_DEEP_OR_WIDE = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){20}|^(?:[^|\n]*\|){40}/m;

const isTooComplex = (text: string) =>
  text.length > MAX_LENGTH || (text.match(/[*_~[]/g)?.length ?? 0) > MAX_MARKS || TOO_DEEP_OR_WIDE.test(text);

function renderLink(url: string | undefined, children: ReactNode) {
  if (!url || !isWebPage(url)) return <span title={url}>{children}</span>;
  return (
    <a href={url} title={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** Headings are rendered as paragraphs, so that an agent's headings do not become part of the page's outline. */
const heading = ({ children }: { children?: ReactNode }) => <p className="markdown-heading">{children}</p>;

const COMPONENTS: Components = {
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((name) => [name, heading])),
  a: ({ href, children }) => renderLink(href, children),
  // Show images as links. Loading an image would leak whatever the agent put in its URL to the image's host.
  img: ({ src, alt }) => renderLink(`${src}`, `Image: ${alt || src}`),
  input: ({ checked }) => (checked ? '☑' : '☐'),
};
const PLUGINS = [remarkGfm, keepAllText];

/** Renders an agent's Markdown. Any HTML in it is shown as text. */
export default memo(({ text }: { text: string }) => {
  const plain = () => <p className="plain-text">{text}</p>;
  if (isTooComplex(text)) return plain();
  return (
    <CatchBoundary getResetKey={() => text} errorComponent={plain}>
      <div className="markdown">
        <ReactMarkdown components={COMPONENTS} remarkPlugins={PLUGINS}>
          {text}
        </ReactMarkdown>
      </div>
    </CatchBoundary>
  );
});
