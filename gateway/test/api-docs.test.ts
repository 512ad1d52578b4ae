import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { prepareDemo } from '../src/demo/prepare';
import { shared } from './kit/gateway';
import { subscribe } from './kit/subscribe';

const haazir = shared({ prepare: prepareDemo });
const page = readFileSync('docs/api.md', 'utf8');
const examples = (language) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);

test('the script prints what the page says it does', async () => {
  const [script] = examples('js');
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script], {
    env: { HAAZIR_URL: haazir.url },
  });
  expect(stdout).toBe(examples('text')[0]);
});

test.each(examples('graphql'))('a GraphQL example runs without error (%#)', async (example) => {
  const professor = await haazir.logIn('professor@example.edu', 'sample-college');
  const [taught] = (await professor.get('/prof/classes')).body.classes;
  const [session] = (await professor.get(`/prof/classes/${taught.id}/sessions`)).body.sessions;
  const query = example.replace('CLASS_ID', taught.id).replace('SESSION_ID', session.id);

  if (query.startsWith('subscription'))
    return expect((await subscribe(haazir, professor, query)).refusal).toBeUndefined();
  const answer = await professor.ask(query, { start: haazir.clock.in(120), end: haazir.clock.in(130) });
  expect(answer).not.toBeNull();
  expect(answer.userErrors ?? []).toEqual([]);
});
