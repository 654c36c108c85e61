import { useLayoutEffect, useRef } from 'react';

const NEAR_PX = 48;

/**
 * Keeps a scrolling element at its end as the content grows, until the user scrolls away. If the selector `stopAt`
 * matches part of the content, the view stops at the top of that part instead.
 */
export function useScrollToEnd(stopAt?: string) {
  const area = useRef<HTMLElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    const element = area.current;
    if (!element?.firstElementChild) return;
    let lastSetScrollTop = 0;
    const follow = () => {
      if (!isFollowing.current) return;
      const stop = stopAt && element.querySelector<HTMLElement>(stopAt);
      element.scrollTop = stop ? stop.offsetTop - NEAR_PX / 4 : element.scrollHeight;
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
  }, [stopAt]);
  const resume = () => {
    isFollowing.current = true;
  };
  return { area, resume };
}
