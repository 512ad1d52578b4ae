import '../ui/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { App } from './app';
import { restoreLogin } from './auth/restoring';
import { fetchConfig } from './config/fetch-config';
import { StartFailure } from './pages/start-failure';

// Otherwise zod probes for eval, which the content security policy forbids and reports.
// Every copy of zod on the page reads this, those inside the remotes too.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

const root = createRoot(document.getElementById('root') ?? document.body);

Promise.all([fetchConfig(), restoreLogin()]).then(
  ([config]) =>
    root.render(
      <StrictMode>
        <BrowserRouter>
          <App config={config} />
        </BrowserRouter>
      </StrictMode>,
    ),
  () => root.render(<StartFailure />),
);
