import { useLayoutEffect, useRef } from 'react';

const NEAR_PX = 48;

/**
 * Keeps a scrolling element at its end as the content grows, until the user scrolls away. If the content ends with an
 * agent's dialog, the view stops at the top of the dialog instead.
 */
export function useScrollToEnd() {
  const area = useRef<HTMLElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    const element = area.current;
    if (!element?.firstElementChild) return;
    let lastSetScrollTop = 0;
    const follow = () => {
      if (!isFollowing.current) return;
      const question = element.querySelector<HTMLElement>('.question:last-child');
      element.scrollTop = question ? question.offsetTop - NEAR_PX / 4 : element.scrollHeight;
      lastSetScrollTop = element.scrollTop;
    };
    const onScroll = () => {
      const { scrollHeight, scrollTop, clientHeight } = element;
      isFollowing.current = scrollTop === lastSetScrollTop || scrollHeight - scrollTop - clientHeight < NEAR_PX;
    };
    // Stop following when the user expands a tool call, so that the tool call stays where it is.
    const onToggle = () => {
      isFollowing.current = false;
    };
    const observer = new ResizeObserver(follow);
    for (const watched of [element, element.firstElementChild]) observer.observe(watched);
    const listening = new AbortController();
    element.addEventListener('scroll', onScroll, listening);
    element.addEventListener('click', ({ target }) => (target as Element).closest('summary') && onToggle(), listening);
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, []);
  const resume = () => {
    isFollowing.current = true;
  };
  return { area, resume };
}
