import { ApolloClient, ApolloLink, InMemoryCache } from '@apollo/client';
import { ApolloProvider } from '@apollo/client/react';
import type { Role } from '@haazir/schema';
import type { ReactElement } from 'react';
import { MemoryRouter, Route, Routes, useLocation } from 'react-router';
import { defer, NEVER } from 'rxjs';
import type { Host, Notice, RemoteModule } from './contract';

/** By operation name: its data, or a function of its variables. One that throws is a network failure. */
type Answers = Record<string, object | ((variables: Record<string, unknown>) => object | Promise<object>)>;

interface Call {
  operation: string;
  variables: Record<string, unknown>;
}

/** A client that gives the answers and records the calls. Subscriptions stay open and silent. */
export function answeringClient(answers: Answers, calls: Call[]): ApolloClient {
  const link = new ApolloLink(({ operationName: operation = '', operationType, variables }) => {
    if ((operationType as string) === 'subscription') return NEVER;
    calls.push({ operation, variables });
    return defer(async () => {
      const answer = answers[operation];
      if (!answer) throw new Error(`No answer was given for ${operation}`);
      const data: unknown = typeof answer === 'function' ? await answer(variables) : answer;
      return { data: data as Record<string, unknown> };
    });
  });
  return new ApolloClient({ link, cache: new InMemoryCache() });
}

function Whereabouts() {
  const { pathname, search, state } = useLocation() as {
    pathname: string;
    search: string;
    state: Notice | null;
  };
  return <div data-testid="location" data-path={pathname + search} data-notice={state?.message} />;
}

interface Setting {
  role: Role;
  path: string;
  answers?: Answers;
  host?: Partial<Host>;
}

/** A stand-in for the shell: render `element`, then look at what the remote asked of it. */
export function inTestShell({ Root }: RemoteModule, { role, path, answers = {}, host: overrides }: Setting) {
  const calls: Call[] = [];
  const notices: Notice[] = [];
  const downloads: string[] = [];
  const host: Host = {
    user: {
      id: 'me',
      name: 'Sample User',
      email: 'user@example.edu',
      role,
      collegeName: 'Sample College',
      confirmed: true,
    },
    connected: true,
    notify: (notice) => void notices.push(notice),
    download: (file) => Promise.resolve(void downloads.push(file)),
    readFile: () => Promise.reject(new Error('No answer was given for a file')),
    upload: () => Promise.reject(new Error('No answer was given for an upload')),
    logOut: () => undefined,
    ...overrides,
  };
  const element: ReactElement = (
    <ApolloProvider client={answeringClient(answers, calls)}>
      <MemoryRouter initialEntries={[path]}>
        <Routes>
          <Route path={`/${path.split(/[/?]/)[1]}/*`} element={<Root host={host} />} />
        </Routes>
        <Whereabouts />
      </MemoryRouter>
    </ApolloProvider>
  );
  return { element, calls, notices, downloads };
}
