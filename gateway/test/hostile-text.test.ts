import { makeCollege } from './kit/college';
import { shared } from './kit/gateway';
import { HOSTILE_TEXT } from './kit/hostile';
import { mailServer } from './kit/mail-server';
import { download } from './kit/sheets';

const options = { settings: {} };
let mail;
beforeAll(async () => void (options.settings.SMTP_URL = (mail = await mailServer()).url));
const haazir = shared(options);

test.each(HOSTILE_TEXT)('%j stays text in searches, files, their names, and mail', async (hostile) => {
  const { admin, professor, student } = await makeCollege(haazir);
  const taught = await haazir.newClass(professor, { subjectName: hostile, subjectCode: hostile });
  const one = await student(taught, { name: hostile, rollNumber: hostile, section: hostile });

  expect(
    await admin.ask('query ($search: String) { users(filter: { search: $search }) { nodes { name } } }', {
      search: hostile,
    }),
  ).toEqual({ nodes: [{ name: hostile }] });
  for (const [caller, path] of [
    [professor, `/prof/classes/${taught.id}/register`],
    [admin, '/admin/shortage'],
  ]) {
    expect((await download(caller, `${path}.csv`))[0].Name).toBe(hostile.replace(/^=/, "'="));
    expect((await download(caller, `${path}.xlsx`))[0].Name).toBe(hostile);
    expect((await caller.get(`${path}.xlsx`)).headers.get('content-disposition')).toMatch(
      /^attachment; filename="[\w.-]+"(; filename\*=UTF-8''[\w.%-]+)?$/,
    );
  }

  await haazir.nobody.act('passwordResetRequest', { email: one.email });
  await haazir.courier.drain();
  const { to, raw } = mail.inbox.at(-1);
  expect(to).toBe(one.email);
  expect(raw.split('\r\n\r\n')[0]).not.toMatch(/^Bcc|text\/html/im);
});
