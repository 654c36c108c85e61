// The routes, and the gates that decide whether a visitor sees the app, the pairing page or a guest's view.

import { useStore } from '@nanostores/react';
import {
  createRootRoute,
  createRoute,
  createRouter,
  Link,
  Navigate,
  Outlet,
  useLocation,
  useNavigate,
} from '@tanstack/react-router';
import { lazy, Suspense, useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { pagesPath, token } from '../api/client.ts';
import { connection, followSessions } from '../api/live-sessions.ts';
import { pairByLink } from '../features/pairing/pair.ts';
import { CardPage } from '../features/status/card-page.tsx';
import { ServerUnreachable } from '../features/status/server-unreachable.tsx';
import { DashboardPage } from '../pages/dashboard/dashboard-page.tsx';
import { PairPage } from '../pages/pair/pair-page.tsx';
import { shareId } from '../ui/address.ts';
import { ErrorMessage } from '../ui/error-message.tsx';
import { lazyComponent } from './lazy.tsx';
import { OwnerLayout } from './owner-layout.tsx';

const Peek = lazyComponent('Peek');
const dispatchDialogs = {
  AddRepo: lazyComponent('AddRepoDialog'),
  Adopt: lazyComponent('AdoptDialog'),
  Options: lazyComponent('OptionsDialog'),
};
const GuestGate = lazyComponent('GuestGate', <ServerUnreachable />);
const ArchivePage = lazyComponent('ArchivePage', <ServerUnreachable />);
// This page is shown without a connection to the server's events, which the lazy chunk waits for.
const JoinPage = lazy(() => import('../pages/join/join-page.tsx'));
const GridPage = lazyComponent('GridPage', <ServerUnreachable />);
const SearchPage = lazyComponent('SearchPage', <ServerUnreachable />);
const TicketsPage = lazyComponent('TicketsPage', <ServerUnreachable />);
const SessionPage = lazyComponent('SessionPage', <ServerUnreachable />);

function Gate() {
  const currentToken = useStore(token);
  const connectionState = useStore(connection);
  useEffect(() => (currentToken ? followSessions() : undefined), [currentToken]);
  if (currentToken && connectionState.state === 'refused')
    return <ErrorPage title="The server refused this page" error={connectionState.error} />;
  return shareId ? <GuestGate /> : <OwnerGate />;
}

/**
 * Shows the app to a paired browser, and the pairing page to any other. It does not redirect, so that after pairing the
 * user is on the page that they asked for.
 */
function OwnerGate() {
  const { pathname, hash } = useLocation();
  const navigate = useNavigate();
  const currentToken = useStore(token);
  const [pairing, setPairing] = useState<{ isPending?: boolean; error?: unknown }>({});
  const secret = pathname.endsWith('/pair') ? hash : '';

  useEffect(() => {
    if (!secret) return;
    setPairing({ isPending: true });
    // Remove the secret from the address bar and the browser's history at once.
    navigate({ to: '/', replace: true });
    pairByLink(secret).then(
      () => setPairing({}),
      (error) => setPairing({ error }),
    );
  }, [secret, navigate]);

  if (pathname === '/join')
    return (
      <Suspense>
        <JoinPage />
      </Suspense>
    );
  if (secret || pairing.isPending) return null;
  if (!currentToken) return <PairPage linkError={pairing.error} />;
  return (
    <OwnerLayout>
      <Outlet />
    </OwnerLayout>
  );
}

function ErrorPage({ title, error }: { title: string; error: unknown }) {
  return (
    <CardPage title={title}>
      <ErrorMessage error={error} />
      <Button className="button primary" onPress={() => location.reload()}>
        Reload
      </Button>
    </CardPage>
  );
}

function NotFound() {
  return (
    <CardPage title="No such page">
      <Link to="/" className="button primary">
        All sessions
      </Link>
    </CardPage>
  );
}

type Query = Record<string, string | undefined>;

function parseHistoryQuery({ row = '', find }: Query): { row?: number; find?: string } {
  return { row: /^\d{1,15}$/.test(row) ? Number(row) : undefined, find };
}

const parseTextQuery = ({ text }: Query): { text?: string } => ({ text });

const parseSearchQuery = ({ text, regex, since, context }: Query): Query => ({ text, regex, since, context });

const root = createRootRoute({ component: Gate, notFoundComponent: NotFound });
const getParentRoute = () => root;

export const router = createRouter({
  basepath: pagesPath,
  // The router's default parser would turn a search for "1.50" into a number.
  parseSearch: (query) => Object.fromEntries(new URLSearchParams(query)),
  stringifySearch: (values) => {
    const query = `${new URLSearchParams(Object.entries(values).filter(([, value]) => value !== undefined))}`;
    return query && `?${query}`;
  },
  defaultErrorComponent: ({ error }) => <ErrorPage title="This page failed to load" error={error} />,
  routeTree: root.addChildren([
    createRoute({
      getParentRoute,
      path: '/',
      component: () => <DashboardPage Peek={Peek} dialogs={dispatchDialogs} />,
    }),
    createRoute({ getParentRoute, path: '/grid', component: GridPage, validateSearch: parseTextQuery }),
    createRoute({ getParentRoute, path: '/s/$id', component: SessionPage, validateSearch: parseHistoryQuery }),
    createRoute({ getParentRoute, path: '/s/$id/conversation', component: () => <SessionPage view="conversation" /> }),
    createRoute({ getParentRoute, path: '/s/$id/changes', component: () => <SessionPage view="changes" /> }),
    createRoute({ getParentRoute, path: '/s/$id/replay', component: () => <SessionPage view="replay" /> }),
    createRoute({ getParentRoute, path: '/search', component: SearchPage, validateSearch: parseSearchQuery }),
    createRoute({ getParentRoute, path: '/archive', component: ArchivePage, validateSearch: parseTextQuery }),
    createRoute({ getParentRoute, path: '/tickets', component: TicketsPage }),
    createRoute({ getParentRoute, path: '/join' }),
    createRoute({ getParentRoute, path: '/pair', component: () => <Navigate to="/" replace /> }),
  ]),
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
