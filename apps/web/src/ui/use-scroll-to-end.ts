import { useLayoutEffect, useRef } from 'react';

const NEAR_PX = 48;
const FOLLOW_EVENT = 'follow-end';

/** Says whether the scrolling element around `inside` is to stay at its end. Call it before changing or scrolling that element. */
export const setFollowing = (inside: Element, detail: boolean) =>
  inside.dispatchEvent(new CustomEvent(FOLLOW_EVENT, { bubbles: true, detail }));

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
    const onFollow = (event: Event) => {
      isFollowing.current = (event as CustomEvent<boolean>).detail;
      follow();
    };
    element.addEventListener(FOLLOW_EVENT, onFollow, listening);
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
