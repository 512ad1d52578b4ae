import { audit } from './kit/audit';
import { button, errorsOf, expect, fill, heading, link, test } from './kit/fixtures';

test('a registrar imports a term, its professor adjusts it, and the registrar archives it', async ({
  open,
  api,
  server,
}) => {
  const admin = await api.register('college_admin', { collegeName: 'Term College' });
  const professor = await api.register('professor', { collegeId: admin.user.collegeId });
  const substitute = await api.register('professor', {
    name: 'Sample Substitute',
    collegeId: admin.user.collegeId,
  });
  await api.call('POST', '/graphql', admin, { query: 'mutation { usersConfirm(filter: {}) { count } }' });
  for (const [rollNumber, section, group] of [
    ['T1', 'A', 'A1'],
    ['T2', 'A', 'A2'],
    ['T3', 'B', 'B1'],
  ])
    await api.call('POST', '/admin/users', admin, {
      name: `Student ${rollNumber}`,
      email: `${rollNumber}@term.example.edu`,
      password: 'sample',
      role: 'student',
      rollNumber,
      section,
      group,
    });

  const office = await open(`${server.url}/admin/classes`, admin);
  const errors = errorsOf(office);
  await link(office, 'Import').click();
  await fill(office, {
    'Rows copied from a spreadsheet': `Code\tSubject\tFaculty\tSection\nPH1\tPhysics\t${professor.user.email}\tA`,
  });
  await button(office, 'Preview').click();
  await expect(office.getByText('Enrols 2 students.')).toBeVisible();
  await audit(office);
  await button(office, 'Import 1 Row').click();
  await link(office, 'See the Classes').click();

  const desk = await open(`${server.url}/professor`, professor);
  await link(desk, 'View Details').click();
  await expect(heading(desk, 'Physics (Section A)')).toBeVisible();
  await link(desk, 'Students & Settings').click();
  await button(desk, 'Add Students').click();
  await fill(desk, { 'Or Roll Numbers': 't3\nT9' });
  await button(desk, 'Add').click();
  await expect(desk.getByRole('dialog')).toHaveText(/1 student added.*roll numbers: T9/);
  await button(desk, 'Done').click();
  await expect(heading(desk, 'Students (3)')).toBeVisible();
  await link(desk, 'Teachers').click();
  await button(desk, 'Add Co-teacher').click();
  await fill(desk, { "Professor's Email": substitute.user.email });
  await button(desk, 'Add').click();
  await expect(desk.getByText('Sample Substitute')).toBeVisible();
  await link(desk, 'Class').click();
  await button(desk, 'Split into groups').click();
  await button(desk, 'Split').click();
  await expect(desk.getByText('Each group now has a class: A1, A2, B1.')).toBeVisible();

  const stand = await open(`${server.url}/professor`, substitute);
  await expect(button(stand, 'Take attendance')).toHaveCount(4);
  await button(office, 'Archive a Term').click();
  await button(office, 'Archive 4 Classes').click();
  await link(stand, 'Archived').click();
  await expect(link(stand, 'View Details')).toBeVisible();
  await expect(button(stand, 'Take attendance')).toHaveCount(0);
  await link(office, 'Archived').click();
  await expect(heading(office, 'Classes (4)')).toBeVisible();
  expect(errors).toEqual([]);
});
