import { errorsOf, expect, test } from './kit/fixtures';

const HOSTILE = '<img src=x onerror=alert(1)>';

test("markup in every field is shown as text on every role's pages", async ({ open, api, server }) => {
  const admin = await api.register('college_admin', { name: HOSTILE, collegeName: HOSTILE });
  const { collegeId } = admin.user;
  const professor = await api.register('professor', { name: HOSTILE, collegeId });
  const taught = await api.newClass(professor, {
    subjectName: HOSTILE,
    subjectCode: HOSTILE,
    collegeName: HOSTILE,
  });
  const student = await api.enrol(taught, { name: HOSTILE, collegeId });
  const session = await api.newSession(professor, taught, { description: HOSTILE });
  await api.call('POST', '/admin/subjects', admin, { name: HOSTILE, code: HOSTILE, description: HOSTILE });
  const text = JSON.stringify(HOSTILE);
  for (const [caller, mutation] of [
    [admin, 'usersConfirm(filter: {})'],
    [
      admin,
      `userUpdate(id: "${student.user.id}", input: { name: ${text}, email: "${student.user.email}", rollNumber: ${text}, department: ${text}, section: ${text}, group: ${text} })`,
    ],
    [admin, `classSetLabel(id: "${taught.id}", input: { section: ${text} })`],
    [student, `correctionRequestCreate(sessionId: "${session.id}", details: ${text})`],
    [
      student,
      `leaveRequestCreate(input: { kind: duty, startTime: "${session.startTime}", endTime: "${session.endTime}", details: ${text} })`,
    ],
  ]) {
    expect(
      await api.call('POST', '/graphql', caller, {
        query: `mutation { done: ${mutation} { userErrors { message } } }`,
      }),
    ).toEqual({ data: { done: { userErrors: [] } } });
  }

  const inClass = (...pages) => pages.map((page) => `/classes/${taught.id}${page}`);
  const visits = [
    [student, '/student', ['', '/requests', ...inClass('/attendance')]],
    [
      professor,
      '/professor',
      [
        '',
        '/requests',
        ...inClass('', '/attendance', '/attendance?view=register', '/settings', '/record', '/roll-sheet'),
        `/sessions/${session.id}`,
        `/sessions/${session.id}/projector`,
      ],
    ],
    [
      admin,
      '/admin',
      [
        '',
        '/colleges',
        '/subjects',
        '/classes',
        '/users',
        '/audit',
        '/attendance',
        '/attendance/print',
        '/attendance/leave',
      ],
    ],
    [student, '/c', [`#${session.qrLink.split('#')[1]}`]],
  ];
  for (const [login, home, paths] of visits) {
    const page = await open(`${server.url}/healthz`, login);
    const errors = errorsOf(page);
    for (const path of paths) {
      await page.goto(server.url + home + path);
      await expect(
        page.locator('main, dialog').getByText(HOSTILE).filter({ visible: true }).first(),
      ).toBeVisible();
      await expect(page.getByRole('status').filter({ hasText: /^Loading/ })).toHaveCount(0);
      await expect(page.locator('img[src=x]')).toHaveCount(0);
    }
    expect(errors.filter((error) => !error.includes('favicon'))).toEqual([]);
  }
});
