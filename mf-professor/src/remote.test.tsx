import { inTestShell } from '@haazir/shell/sdk/testing';
import { render, screen, waitFor, within } from '@testing-library/react';
import { expectMessages, fill, page, press, refusing, whereabouts } from '../../shell/test/using-forms';
import { remote } from './remote';

const serverTime = '2030-05-20T03:30:20.000Z';
const session = {
  __typename: 'AttendanceSession',
  id: 's1',
  state: 'open',
  running: true,
  startTime: '2030-05-20T03:00:30.000Z',
  endTime: '2030-05-20T04:00:00.000Z',
  description: null,
  passCode: '004211',
  qrLink: 'https://attend.example.edu/c#x',
  qrImage: 'data:,',
  presentCount: 3,
  markCount: 3,
  takenBy: null,
  periods: 1,
  rotating: false,
  codesChangeAt: null,
  viewerCanChange: true,
  viewerCanDelete: true,
};
const figures = { attendedSessions: 1, totalSessions: 2, percentage: 50 };
const enrollment = (id, status) => ({
  __typename: 'Enrollment',
  id,
  status,
  createdAt: serverTime,
  attendance: figures,
  student: {
    __typename: 'User',
    id: `u${id}`,
    name: `Student ${id}`,
    email: `${id}@example.edu`,
    rollNumber: null,
    college: null,
  },
});
const taught = {
  __typename: 'Class',
  id: 'c1',
  subjectName: 'Physics',
  name: 'Physics',
  joiningOpen: true,
  term: null,
  formerStudents: page([]),
  archivedAt: null,
  professor: { __typename: 'User', id: 'me', name: 'Sample User' },
  subjectCode: 'PH1',
  collegeName: 'Sample College',
  autoApprove: false,
  joinCode: 'ACDEFGHJ',
  studentCount: 4,
  emptySessions: [],
  sessionSettings: { periods: 1, rotating: false, rotationRequired: false },
  openSessions: [session],
  enrollments: page([enrollment('1', 'pending'), enrollment('2', 'approved')]),
  sessions: page([session]),
};
const CLASS_PAGE = { ClassDetails: { serverTime, class: taught }, ClassSessions: { class: taught } };

function visit(path, answers = {}, host = {}) {
  const shell = inTestShell(remote, { role: 'professor', path: `/professor${path}`, answers, host });
  render(shell.element);
  return shell;
}
const dialog = () => within(document.querySelector('dialog'));

test.each([
  ['', 'Failed to load classes. Please try again.'],
  ['/classes/c1', 'Failed to load class details. Please try again.'],
  ['/classes/c1/attendance', 'Failed to load attendance data. Please try again.'],
])('/professor%s says when it cannot load, and tries again when asked', async (path, message) => {
  const { calls } = visit(path);
  await screen.findByText(message);
  await press('Try Again');
  expect(calls).toHaveLength(2);
});

test('a missing class says so', async () => {
  visit('/classes/c1', { ClassDetails: { serverTime, class: null } });
  await screen.findByText('Class not found');
  expect(screen.getByText('Back to Dashboard')).toHaveAttribute('href', '/professor');
});

test('a roster longer than a page is shown whole', async () => {
  const first = {
    ...page([enrollment('1', 'approved')]),
    pageInfo: { hasNextPage: true, endCursor: 'next' },
  };
  visit('/classes/c1', {
    ClassDetails: ({ after }) => ({
      serverTime,
      class: { ...taught, enrollments: after ? page([enrollment('2', 'approved')]) : first },
    }),
  });
  expect(await screen.findByText('Approved Students (2)')).toBeInTheDocument();
});

test('a roster whose second page fails is not shown in part, and is whole after a retry', async () => {
  const first = {
    ...page([enrollment('1', 'approved')]),
    pageInfo: { hasNextPage: true, endCursor: 'next' },
  };
  let online = false;
  visit('/classes/c1', {
    ClassDetails({ after }) {
      if (after && !online) throw new Error('No connection');
      return {
        serverTime,
        class: { ...taught, enrollments: after ? page([enrollment('2', 'approved')]) : first },
      };
    },
  });
  await screen.findByText('Failed to load class details. Please try again.');
  expect(screen.queryByText(/Approved Students/)).toBeNull();
  online = true;
  await press('Try Again');
  expect(await screen.findByText('Approved Students (2)')).toBeInTheDocument();
});

test('the class form says what is missing or short, and opens the new class', async () => {
  const answers = {};
  visit('/create-class', answers);
  await fill({ 'College Name': '' });
  await press('Create Class');
  await expectMessages(['Subject name is required', 'Subject code is required', 'College name is required']);
  await fill({ 'Subject Name': 'P', 'Subject Code': 'P', 'College Name': 'S' });
  await press('Create Class');
  await expectMessages(
    ['Subject name', 'Subject code', 'College name'].map((field) => `${field} must be at least 2 characters`),
  );
  await fill({ 'Subject Name': 'Physics', 'Subject Code': 'PH1', 'College Name': 'Sample College' });
  await press('Create Class');
  await expectMessages(['Failed to create class. Please try again.']);
  answers.CreateClass = { result: { class: { id: 'c9' }, userErrors: [] } };
  await press('Create Class');
  await waitFor(() => expect(whereabouts().path).toBe('/professor/classes/c9'));
});

test('editing a class shows its failure inside the dialog', async () => {
  visit('/classes/c1', CLASS_PAGE);
  await press('Edit Class');
  await press('Update Class');
  await expectMessages(['Failed to update class. Please try again.'], dialog());
});

describe('the start form', () => {
  const START_PAGE = { StartSessionPage: { serverTime, class: { ...taught, openSessions: [] } } };

  test("defaults to the server's present in India, and says what is wrong with other times", async () => {
    visit('/classes/c1/session', START_PAGE);
    expect(await screen.findByLabelText('Start Time')).toHaveValue('2030-05-20T09:00');
    expect(screen.getByLabelText('End Time')).toHaveValue('2030-05-20T09:10');
    await fill({ 'Start Time': '', 'End Time': '' });
    await press('Start Session');
    await expectMessages(['Start time is required', 'End time is required']);
    await fill({ 'Start Time': '2030-05-20T08:50', 'End Time': '2030-05-20T08:40' });
    await press('Start Session');
    await expectMessages(['Start time must be in the future', 'End time must be after start time']);
  });

  test('takes an untouched start as the moment of submitting, and sends the same times on a retry', async () => {
    const { calls } = visit('/classes/c1/session', START_PAGE);
    await screen.findByLabelText('Start Time');
    const later = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 20 * 60_000);
    await press('Start Session');
    await expectMessages(['Failed to start session. Please try again.']);
    later.mockReturnValue(Date.now() + 5000);
    await press('Start Session');
    later.mockRestore();
    const [first, second] = calls
      .filter(({ operation }) => operation === 'StartSession')
      .map(({ variables }) => variables.input);
    expect(first).toMatchObject({
      startTime: expect.stringMatching(/^2030-05-20T03:50/),
      endTime: expect.stringMatching(/^2030-05-20T04:00/),
    });
    expect(second).toEqual(first);
  });

  test('sends chosen times at +05:30', async () => {
    const { calls } = visit('/classes/c1/session', START_PAGE);
    await fill({ 'Start Time': '2030-05-21T00:15', 'End Time': '2030-05-21T00:45' });
    await press('Start Session');
    expect(calls.at(-1).variables.input).toMatchObject({
      startTime: '2030-05-21T00:15:00+05:30',
      endTime: '2030-05-21T00:45:00+05:30',
    });
  });
});

test('editing a session keeps an old start as it was, and checks a changed one', async () => {
  const { calls } = visit('/classes/c1', CLASS_PAGE);
  await press('Manage Sessions');
  await press(/^Edit the session/);
  await press('Update Session');
  await expectMessages(['Failed to update session. Please try again.'], dialog());
  expect(calls.at(-1).variables.input.startTime).toBe(session.startTime);
  await fill({ 'Start Time': '2030-05-20T08:31' }, dialog());
  await press('Update Session');
  await expectMessages(['Start time must be in the future'], dialog());
});

test('deleting a session asks first, and says how many marks go', async () => {
  visit('/classes/c1', CLASS_PAGE);
  await press('Manage Sessions');
  await press(/^Delete the session/);
  expect(screen.getByRole('alertdialog')).toHaveTextContent(
    'Are you sure you want to delete this session? This will also delete all attendance records for this session.It has 3 attendance records.',
  );
  await press('Delete', dialog());
  await expectMessages(['Failed to delete session. Please try again.'], dialog());
});

test('approving, rejecting and ending each say when they fail', async () => {
  const { notices } = visit('/classes/c1', CLASS_PAGE);
  for (const name of ['Approve Student 1', 'Reject Student 1', 'End Session']) await press(name);
  await expectMessages(['Failed to end session. Please try again.']);
  expect(notices.map(({ message }) => message)).toEqual([
    'Failed to approve enrollment. Please try again.',
    'Failed to reject enrollment. Please try again.',
  ]);
});

test("a refusal is shown in the server's words", async () => {
  const { notices } = visit('/classes/c1', {
    ...CLASS_PAGE,
    RejectEnrollment: refusing('Already approved.'),
  });
  await press('Reject Student 1');
  await waitFor(() => expect(notices).toEqual([{ type: 'error', message: 'Already approved.' }]));
});

test('the report refuses reversed dates, exports the applied ones, and says when it cannot', async () => {
  const download = jest.fn().mockRejectedValue(new Error('offline'));
  const AttendanceReport = {
    class: {
      ...taught,
      report: {
        ...page([]),
        overall: { ...figures, requiredPercentage: 75, asOf: serverTime, broughtForwardLeftOut: false },
      },
      register: { columns: [] },
    },
  };
  const { notices } = visit('/classes/c1/attendance', { AttendanceReport }, { download });
  await screen.findByText('No attendance data found');
  await fill({ From: '2030-05-21', To: '2030-05-20' });
  await press('Apply Filter');
  await expectMessages(['To must not be before From']);
  await fill({ From: '2030-05-01' });
  await press('Apply Filter');
  await screen.findByText(/1 May 2030 to 20 May 2030/);
  await press('Export CSV');
  expect(download).toHaveBeenCalledWith('/prof/classes/c1/export.csv?from=2030-05-01&to=2030-05-20');
  await waitFor(() =>
    expect(notices).toEqual([{ type: 'error', message: 'Failed to export CSV. Please try again.' }]),
  );
});

test('the paper form refuses a lecture that is yet to come, and says when it fails', async () => {
  visit('/classes/c1/record', { ClassList: { serverTime, class: taught } });
  await press('Record 2 Present');
  await expectMessages(['Failed to record the lecture. Please try again.']);
  await fill({ 'End Time': '2030-05-20T08:45', 'Start Time': '2030-05-20T09:30' });
  await press('Record 2 Present');
  await expectMessages(['Start time must be in the past', 'End time must be after start time']);
});
