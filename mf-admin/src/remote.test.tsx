import { DEFAULT_RULES } from '@haazir/schema';
import { inTestShell } from '@haazir/shell/sdk/testing';
import { fireEvent, render, screen, within } from '@testing-library/react';
import { expectMessages, fill, page, press, refusing } from '../../shell/test/using-forms';
import { remote } from './remote';

const createdAt = '2030-05-19T18:45:00.000Z';
const subject = {
  __typename: 'Subject',
  id: 's1',
  name: 'Physics',
  code: 'PH1',
  description: null,
  credits: 4,
};
const user = {
  __typename: 'User',
  id: 'u1',
  name: 'Asha Rao',
  email: 'asha@example.edu',
  role: 'student',
  confirmed: true,
  createdAt,
  markCount: 12,
  status: 'active',
  leftAt: null,
  rollNumber: null,
  department: null,
  batch: null,
  section: null,
  group: null,
};
const held = (id) => ({
  __typename: 'Class',
  id,
  name: `Class ${id}`,
  archivedAt: null,
  term: null,
  subjectCode: 'PH1',
  autoApprove: true,
  joinCode: 'ACDEFGHJ',
  createdAt,
  professor: user,
  markCount: 7,
  heldSessionCount: 2,
  enrollments: page([
    {
      __typename: 'Enrollment',
      id: `e${id}`,
      student: user,
      attendance: { attendedSessions: 1, totalSessions: 2, percentage: 50 },
    },
  ]),
});
const ANSWERS = {
  SubjectsPage: { subjects: page([subject]) },
  SubjectChoices: { subjects: page([subject]) },
  ProfessorChoices: { users: page([user]) },
  ClassesPage: { placements: { departments: [] }, terms: page([]), classes: page([held('1'), held('2')]) },
  ClassMarks: { class: held('1') },
  ClassRoster: ({ id }) => ({ class: held(id) }),
  UsersPage: {
    collegeTotals: { professors: 0, students: 1 },
    waitingAdmins: page([]),
    notActivated: page([]),
    placements: { __typename: 'Placements', departments: [], batches: [], sections: [], groups: [] },
    users: page([user]),
  },
  CollegePage: {
    admins: page([]),
    signInRules: {
      __typename: 'SignInRules',
      id: 'c1',
      ssoName: null,
      ssoRequired: false,
      secondFactorRequired: false,
      staffPasswordLength: null,
      holdsDoubtfulMarks: false,
      outsideDomainsCount: 0,
      withoutFactorCount: 1,
    },
    collegePolicy: {
      __typename: 'CollegePolicy',
      id: 'c1',
      rotationRequired: false,
      selfRegistration: true,
      ...DEFAULT_RULES,
      lockedThrough: null,
    },
    collegeDetails: {
      __typename: 'CollegeDetails',
      id: 'c1',
      name: 'Sample College',
      code: null,
      address: null,
      city: null,
      state: null,
      pincode: null,
      timeZone: 'Asia/Kolkata',
    },
  },
};

function visit(path, answers = ANSWERS) {
  const shell = inTestShell(remote, { role: 'college_admin', path: `/admin${path}`, answers });
  render(shell.element);
  return shell;
}
const dialog = () => within(document.querySelector('dialog'));

test('a dashboard that cannot load shows zeros, and says so', async () => {
  visit('', {});
  await screen.findByText(/Failed to load/);
  expect(screen.getAllByRole('definition').map(({ textContent }) => textContent)).toEqual([
    'Sample College',
    '0',
    '0',
    '0',
  ]);
});

test.each([
  ['/subjects', 'subject'],
  ['/classes', 'class'],
  ['/users', 'user'],
])('a list at %s that cannot load is shown empty, with a retry', async (path, thing) => {
  visit(path, {});
  expect(await screen.findByText(`Get started by adding a new ${thing}.`)).toBeInTheDocument();
  expect(screen.getByRole('alert')).toHaveTextContent(/Failed to load .*Try Again/);
});

test('the college form needs a name, and Cancel leaves it and reloads', async () => {
  const { calls } = visit('/colleges');
  for (const field of ['address', 'city', 'state', 'pincode'])
    expect(await screen.findByText(`No ${field} provided`)).toBeInTheDocument();
  await press('Edit Details');
  await fill({ 'College Name': '' });
  await press('Save Changes');
  await expectMessages(['College name is required']);
  await press('Cancel');
  expect(screen.getByText('Sample College')).toBeInTheDocument();
  expect(calls.map(({ operation }) => operation)).toEqual(['CollegePage', 'CollegePage']);
});

test('the subject form says what is missing, defaults to 3 credits, and refetches after saving', async () => {
  const answers = { ...ANSWERS };
  const { calls } = visit('/subjects', answers);
  await press('Add Subject');
  await press('Add Subject', dialog());
  await expectMessages(['Subject name is required', 'Subject code is required']);
  await fill({ 'Subject Name': 'Maths', 'Subject Code': 'MA1' });
  await press('Add Subject', dialog());
  await expectMessages(['Failed to save subject'], dialog());
  answers.CreateSubject = refusing('That code is taken.', 'code');
  await press('Add Subject', dialog());
  expect(screen.getByLabelText('Subject Code')).toHaveAccessibleDescription('That code is taken.');
  answers.CreateSubject = { result: { userErrors: [] } };
  await press('Add Subject', dialog());
  expect(document.querySelector('dialog')).toBeNull();
  expect(calls.slice(-2)).toMatchObject([
    { variables: { input: { credits: 3 } } },
    { operation: 'SubjectsPage' },
  ]);
});

test('the class form needs a subject and a professor', async () => {
  visit('/classes');
  await press('Add Class');
  await press('Add Class', dialog());
  await expectMessages(['Subject is required', 'Professor is required']);
  await fill({ Subject: 's1', Professor: 'u1' });
  await press('Add Class', dialog());
  await expectMessages(['Failed to save class'], dialog());
});

test('editing a class changes auto-approval alone', async () => {
  const { calls } = visit('/classes');
  await press('Edit Class 1');
  expect(
    dialog().getByText(
      'You can only modify the auto-approval setting. Subject and professor cannot be changed.',
    ),
  ).toBeInTheDocument();
  for (const label of ['Subject', 'Professor'])
    expect(dialog().getByLabelText(label)).toHaveAttribute('readonly');
  fireEvent.click(dialog().getByLabelText('Auto-approve student enrollments'));
  await press('Update Class');
  expect(calls.at(-1).variables).toEqual({ id: '1', autoApprove: false });
});

test('one class shows its students at a time, with Average as the middle band', async () => {
  visit('/classes');
  fireEvent.click((await screen.findAllByText('View Students'))[0]);
  await screen.findByText('Hide Students');
  await press('View Students');
  expect(await screen.findAllByText('Attended: 1/2')).toHaveLength(1);
  expect(screen.getByText('Average')).toBeInTheDocument();
});

test('a deletion that meets the lock asks for a reason, and sends it', async () => {
  const locked = 'Attendance is locked through 19 May 2030. Give a reason to override the lock.';
  const { calls } = visit('/users', {
    ...ANSWERS,
    DeleteUser: ({ reason }) => (reason ? { result: { userErrors: [] } } : refusing(locked, 'reason')),
  });
  await press('Delete Asha Rao');
  await press('Delete', dialog());
  await expectMessages([locked], dialog());
  await fill({ Reason: 'Admission cancelled' });
  await press('Delete', dialog());
  expect(calls.slice(-2)).toMatchObject([
    { variables: { id: 'u1', reason: 'Admission cancelled' } },
    { operation: 'UsersPage' },
  ]);
});

test('granting leave asks for a reason to override only once it has met the lock', async () => {
  const locked = 'Attendance is locked through 19 May 2030. Give a reason to override the lock.';
  visit('/attendance/leave', {
    LeavePage: { terms: page([]), serverTime: createdAt, leaveRequests: page([]) },
    GrantLeave: ({ reason }) => ({
      result: reason
        ? { grantedCount: 1, notFound: [], userErrors: [] }
        : { grantedCount: null, notFound: null, ...refusing(locked, 'reason').result },
    }),
  });
  await screen.findByText('Requests (0)');
  await press('Grant Leave');
  await fill({ 'Roll Numbers': '007', Reason: 'Hockey' });
  expect(screen.queryByLabelText('Reason to Override')).toBeNull();
  await press('Grant', dialog());
  await expectMessages([locked], dialog());
  await fill({ 'Reason to Override': 'Late letter' });
  await press('Grant', dialog());
  expect(await screen.findByText('Leave granted to 1 student')).toBeInTheDocument();
});

test('the counting rules need both percentages', async () => {
  visit('/attendance/rules', { RulesPage: { ...ANSWERS.CollegePage, terms: page([]) } });
  await fill({ 'Required Percentage': '', 'Condonable From': '101' });
  await press('Save Rules');
  await expectMessages([
    'Required percentage must be a whole number from 1 to 100',
    'Condonable percentage must be a whole number from 0 to 100',
  ]);
});

test('the user form says what is missing, and stays open when it fails', async () => {
  visit('/users');
  await press('Add User');
  await press('Add User', dialog());
  await expectMessages(['Full name is required', 'Email is required', 'Password is required']);
  await fill({ 'Full Name': 'Bala', 'Email Address': 'bala', Password: '123456' });
  await press('Add User', dialog());
  await expectMessages(['Please enter a valid email address']);
  await fill({ 'Email Address': 'bala@example.edu' });
  await press('Add User', dialog());
  await expectMessages(['Failed to add user. Please try again.'], dialog());
});

test.each([
  ['/subjects', 'Physics', '"Physics"? This action cannot be undone.', 'Failed to delete subject'],
  [
    '/classes',
    'Class 1',
    '"Class 1"? This action cannot be undone.7 attendance records',
    'Failed to delete class',
  ],
  [
    '/users',
    'Asha Rao',
    'Asha Rao? This action cannot be undone.12 attendance records',
    'Failed to delete user',
  ],
])('deleting at %s asks first, and says when it fails', async (path, name, question, failure) => {
  visit(path);
  await press(`Delete ${name}`);
  await press('Delete', dialog());
  await expectMessages([failure], dialog());
  expect(screen.getByRole('alertdialog')).toHaveTextContent(`Are you sure you want to delete ${question}`);
});
