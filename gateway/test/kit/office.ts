import { succeeding } from './client';
import { unique } from './gateway';
import { importClasses, importPeople, upload } from './sheets';

export const warnedOf = (...parts) =>
  expect.arrayContaining(parts.map((part) => expect.stringContaining(part)));

/** A sample college. Asha and Bala of 2029 A take CS201 and MA201, Devi is in 2029 B, and Esha in 2028 A. */
export async function makeOffice(haazir) {
  const admin = await haazir.newAdmin();
  const domain = `${unique('office')}.example.edu`;
  const [meera, kaur, pattern] = [`meera@${domain}`, `kaur@${domain}`, `emailPattern={roll}@${domain}`];
  await importPeople(
    admin,
    [
      ['Roll No', 'Name', 'Email', 'Role', 'Department', 'Batch', 'Section'],
      ['29C1', 'Asha Rao', '', '', 'CSE', 2029, 'A'],
      ['29C2', 'Bala Nair', '', '', 'CSE', 2029, 'A'],
      ['29C3', 'Devi Menon', '', '', 'CSE', 2029, 'B'],
      ['28C1', 'Esha Pillai', '', '', 'CSE', 2028, 'A'],
      ['', 'Dr. Meera Iyer', meera, 'Professor'],
      ['', 'Harleen Kaur', kaur, 'Professor'],
    ],
    pattern,
  );
  await importClasses(admin, [
    ['Subject Code', 'Subject Name', 'Professor Email', 'Batch', 'Section'],
    ['CS201', 'Data Structures', meera, 2029, 'A'],
    ['MA201', 'Total Quality Management', kaur, 2029, 'A'],
  ]);
  const classes = async () => (await admin.get('/admin/classes')).body.classes;
  const ids = Object.fromEntries((await classes()).map(({ subjectCode, id }) => [subjectCode, id]));
  const attempt = (kind, file, query = '') =>
    upload(admin, `/admin/${kind}/import`, file, `${pattern}&${query}`);
  const send = (kind, file, query?) => succeeding(attempt(kind, file, query));
  return {
    admin,
    meera,
    kaur,
    ids,
    classes,
    attempt,
    send,
    preview: (kind, file, query = '') => send(kind, file, `dryRun=true&${query}`),
  };
}
