import 'graphiql/style.css';
import { createGraphiQLFetcher } from '@graphiql/toolkit';
import { GraphiQL } from 'graphiql';
import { createClient } from 'graphql-ws';
import { createRoot } from 'react-dom/client';
import { keepAccessible } from './accessible';

const WELCOME = `# Put a token in the Headers tab below: make one on your account page.
# The book at the top left describes every type and field.

{
  serverTime
}
`;

const url = `${location.origin}/graphql`;

/** A socket takes its token as a connection parameter, so one is made for each request, from its headers. */
const fetcher: ReturnType<typeof createGraphiQLFetcher> = (request, options) => {
  const wsClient = createClient({ url: url.replace('http', 'ws'), connectionParams: options?.headers });
  return createGraphiQLFetcher({ url, wsClient, enableIncrementalDelivery: false })(request, options);
};

const root = document.getElementById('root') ?? document.body;
keepAccessible(root);
createRoot(root).render(
  <GraphiQL
    fetcher={fetcher}
    defaultQuery={WELCOME}
    defaultHeaders={'{ "authorization": "Bearer " }'}
    defaultEditorToolsVisibility="headers"
  />,
);
