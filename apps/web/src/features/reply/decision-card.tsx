import { type ReactNode, useEffect, useRef, useState } from 'react';

/**
 * If part of a card's text is still below the view, scrolls down a page and returns true. This keeps the user from
 * approving text that they have not seen.
 */
export function scrollToUnreadText(card: Element | null | undefined): boolean {
  const [text, body] = [card?.querySelector('.question-text'), card?.querySelector('.question-body')];
  const panel = card?.closest('.reply-scroll');
  if (!text || !body || !panel) return false;
  const bottomOf = (element: Element) => element.getBoundingClientRect().bottom;
  if (Math.min(bottomOf(text), bottomOf(body)) > bottomOf(panel) + 1) body.scrollIntoView({ block: 'nearest' });
  else if (bottomOf(text) > bottomOf(body) + 1) body.scrollBy(0, body.clientHeight * 0.9);
  else return false;
  return true;
}

interface DecisionCardProps {
  label: string;
  className?: string;
  title: ReactNode;
  /** True if the buttons agree to the text, which the user must therefore have seen to its end. */
  mustBeRead: boolean;
  /** Renders the buttons. `onceRead` wraps an action, so that it scrolls on instead while there is unread text. */
  renderActions?(onceRead: (action: () => unknown) => () => unknown): ReactNode;
  children: ReactNode;
}

/** A card that asks for a decision. If it is too tall, its body scrolls, so that its title and buttons stay in view. */
export function DecisionCard({ label, className = '', title, mustBeRead, renderActions, children }: DecisionCardProps) {
  const card = useRef<HTMLElement>(null);
  const [reading, setReading] = useState<'unread' | 'read'>();

  useEffect(() => {
    const [text, body] = ['.question-text', '.question-body'].map((part) => card.current?.querySelector(part));
    if (!mustBeRead || !text || !body) return;
    // Text that changes, as when a plan's formatting arrives, has to be seen to its end again.
    let seenText: string | null = null;
    const update = () => {
      const isShown = body.clientHeight > 0;
      const hasEnded = text.getBoundingClientRect().bottom <= body.getBoundingClientRect().bottom + 1;
      if (isShown && hasEnded) seenText = text.textContent;
      setReading(seenText === text.textContent ? 'read' : 'unread');
    };
    const observer = new ResizeObserver(update);
    for (const watched of [text, body]) observer.observe(watched);
    body.addEventListener('scroll', update);
    return () => {
      observer.disconnect();
      body.removeEventListener('scroll', update);
    };
  }, [mustBeRead]);

  const onceRead = (action: () => unknown) => () =>
    (reading === 'read' || !scrollToUnreadText(card.current)) && action();

  return (
    <section className={`question ${className}`} aria-label={label} ref={card}>
      <div className="question-title">{title}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="question-body" tabIndex={0}>
        {children}
      </div>
      {renderActions && (
        <div className="form-actions">
          {/* This keeps its place when it is empty, so that the buttons never move under a finger. */}
          <small className="muted unread-hint" aria-live="polite">
            {reading === 'unread' && 'Read to the end first'}
          </small>
          {renderActions(onceRead)}
        </div>
      )}
    </section>
  );
}
