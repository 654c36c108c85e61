import { Store } from '@roam/dashboard/store';
import { storedString } from '../stored.ts';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** A theme, or nothing to follow the system. */
export const chosenTheme = storedString('roam.theme');
export const theme = new Store<Theme>('light');

function apply(): void {
  const isDark = chosenTheme.value ? chosenTheme.value === 'dark' : systemIsDark.matches;
  theme.set(isDark ? 'dark' : 'light');
  document.documentElement.dataset.theme = theme.value;
  const bar = getComputedStyle(document.documentElement).getPropertyValue('--surface');
  document.querySelector('meta[name="theme-color"]')?.setAttribute('content', bar);
}

chosenTheme.subscribe(apply);
systemIsDark.addEventListener('change', apply);
apply();
