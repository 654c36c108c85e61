import { atom } from 'nanostores';
import { persistedString } from './persisted-state.ts';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** The theme that the user chose, or null to follow the system. */
export const chosenTheme = persistedString('roam.theme');
export const theme = atom<Theme>('light');

function apply(): void {
  const isDark = chosenTheme.get() ? chosenTheme.get() === 'dark' : systemIsDark.matches;
  theme.set(isDark ? 'dark' : 'light');
  document.documentElement.dataset.theme = theme.get();
  const bar = getComputedStyle(document.documentElement).getPropertyValue('--surface');
  document.querySelector('meta[name="theme-color"]')?.setAttribute('content', bar);
}

chosenTheme.listen(apply);
systemIsDark.addEventListener('change', apply);
apply();
