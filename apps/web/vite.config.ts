import onlyLocales from '@react-aria/optimize-locales-plugin';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig(({ command }) => ({
  // Relative URLs let one build serve at any sub-path.
  base: command === 'build' ? './' : '/',
  // Bundle only the English strings of React Aria, because the app is in English and its first screen has a size
  // budget.
  plugins: [react(), { ...onlyLocales.vite({ locales: ['en-US'] }), enforce: 'pre' }],
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // With an older target, xterm's minified code freezes when a program queries a terminal mode.
    target: 'es2022',
    // Never inline assets, because the content security policy does not allow fonts as data: URLs.
    assetsInlineLimit: 0,
    // A browser without module preloading only loads lazy code a little later.
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      input: { index: 'index.html', 'service-worker': 'worker/service-worker.ts' },
      output: { entryFileNames: ({ name }) => (name === 'index' ? 'assets/[name]-[hash].js' : '[name].js') },
    },
  },
  server: { host: '127.0.0.1', proxy: { '/api': { target: process.env.ROAM_DEV_SERVER, ws: true } } },
}));
