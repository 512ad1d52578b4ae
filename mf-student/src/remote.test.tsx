import { DEFAULT_RULES, outlookOf } from '@haazir/schema';
import { inTestShell } from '@haazir/shell/sdk/testing';
import { act, fireEvent, render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expectMessages, fill, page, press, refusing, whereabouts } from '../../shell/test/using-forms';
import { remote } from './remote';

const serverTime = '2030-05-20T03:30:00.000Z';
const enrollment = (percentage, totalSessions = 100, rules = DEFAULT_RULES, held = {}) => ({
  __typename: 'Enrollment',
  id: 'e1',
  status: 'approved',
  createdAt: serverTime,
  approvedAt: '2030-05-19T18:45:00.000Z',
  class: {
    __typename: 'Class',
    id: 'c1',
    name: 'Physics',
    archivedAt: null,
    countingRules: { __typename: 'CountingRules', ...rules },
    subjectCode: 'PH1',
    collegeName: 'Sample College',
    openSessions: [],
    college: null,
    ...held,
  },
  attendance: {
    __typename: 'AttendanceFigures',
    attendedSessions: percentage,
    totalSessions,
    percentage,
    ...outlookOf(percentage, totalSessions, rules),
    held: totalSessions,
    present: percentage,
    excused: 0,
    leaveAsPresent: 0,
    leaveLeftOut: 0,
    leaveAsAbsent: 0,
    latesAsAbsent: 0,
    dutyLeaveOverCap: 0,
    internalMarks: null,
    condonablePercentage: rules.condonablePercentage,
    broughtAttended: 0,
    broughtTotal: 0,
    asOf: serverTime,
  },
  firstCountedDay: null,
  broughtThrough: null,
  history: page([]),
});
const CODE = 'Or enter 6-digit code';
const MARKED = {
  result: {
    checkIn: {
      __typename: 'CheckIn',
      classId: 'c1',
      className: 'Physics',
      subjectCode: 'PH1',
      markedAt: serverTime,
      alreadyMarked: false,
    },
    userErrors: [],
  },
};

function visit(path, answers = {}) {
  const shell = inTestShell(remote, { role: 'student', path: `/student${path}`, answers });
  render(shell.element);
  return shell;
}

afterEach(() => jest.useRealTimers());

test.each([
  [75, 100, 'Good'],
  [74, 100, 'Fair'],
  [50, 100, 'Fair'],
  [49, 100, 'Poor'],
  [0, 0, 'No sessions yet'],
])('a card with %i of %i reads %s', async (attended, total, label) => {
  visit('', {
    StudentDashboard: {
      serverTime,
      hasTimetable: false,
      specialDays: [],
      lectures: page([]),
      archived: page([]),
      myRejectedJoins: [],
      myOverall: { __typename: 'OverallAttendance', colleges: [], classesLeftOut: [] },
      myEnrollments: page([enrollment(attended, total)]),
    },
  });
  expect(await screen.findByText(label)).toBeInTheDocument();
  expect(screen.getByText('Joined 20 May 2030')).toBeInTheDocument();
});

test.each([
  [80, 'Excellent attendance!'],
  [79, 'Good attendance'],
  [60, 'Good attendance'],
  [59, 'Consider improving attendance'],
])('a history at %i%% reads %s', async (percentage, caption) => {
  visit('/classes/c1/attendance', {
    AttendanceHistory: { serverTime, myEnrollment: enrollment(percentage) },
  });
  expect(await screen.findByText(caption)).toBeInTheDocument();
});

test.each([
  [{ AttendanceHistory: () => new Promise(() => undefined) }, 'Loading attendance history...'],
  [{ AttendanceHistory: { serverTime, myEnrollment: null } }, 'No attendance data found'],
  [{}, 'Failed to load attendance history. Please try again.'],
])('a history with nothing to show says why (%#)', async (answers, text) => {
  visit('/classes/c1/attendance', answers);
  expect(await screen.findByText(text)).toBeInTheDocument();
});

test.each([
  [45, 50, 75, 'You can miss 10 more.', false],
  [30, 50, 75, 'Attend the next 30 to reach 75%.', true],
  [75, 100, 75, 'Attend the next one, or you fall below 75%.', false],
  [0, 2, 75, 'Attend the next 6 to reach 75%.', true],
  [99, 100, 100, '100% can no longer be reached.', true],
])(
  '%i of %i with %i%% required reads "%s", with its date',
  async (attended, total, requiredPercentage, advice, isShort) => {
    visit('/classes/c1/attendance', {
      AttendanceHistory: {
        serverTime,
        myEnrollment: enrollment(attended, total, { ...DEFAULT_RULES, requiredPercentage }),
      },
    });
    expect(await screen.findByText(advice)).toBeInTheDocument();
    expect(screen.getByText(/True as of 20 May 2030/)).toBeInTheDocument();
    expect(screen.queryByText(/^(Below|Condonable)$/) !== null).toBe(isShort);
  },
);

const college = { __typename: 'College', id: 'k1', name: 'Sample College' };
const dashboard = (enrollments, colleges = []) =>
  visit('', {
    StudentDashboard: {
      serverTime,
      hasTimetable: false,
      specialDays: [],
      lectures: page([]),
      archived: page([]),
      myRejectedJoins: [],
      myOverall: { __typename: 'OverallAttendance', colleges, classesLeftOut: [] },
      myEnrollments: page(enrollments),
    },
  });

test.each([
  [60, 75, 'Below'],
  [81, 85, 'Condonable'],
  [81, 75, 'Excellent attendance!'],
  [55, 75, 'Consider improving attendance'],
  [58, 50, 'Meets'],
])(
  'in a college, a history at %i%% with %i%% required reads %s',
  async (percentage, requiredPercentage, caption) => {
    const myEnrollment = enrollment(percentage, 100, { ...DEFAULT_RULES, requiredPercentage }, { college });
    visit('/classes/c1/attendance', { AttendanceHistory: { serverTime, myEnrollment } });
    expect(await screen.findByText(caption)).toBeInTheDocument();
    expect(screen.queryByText(/^Condonable means/) !== null).toBe(caption === 'Condonable');
  },
);

test('a first session that is still running is no absence', async () => {
  const running = {
    __typename: 'AttendanceSession',
    id: 's1',
    running: true,
    periods: 1,
    myMark: null,
    startTime: serverTime,
    endTime: '2030-05-20T03:40:00.000Z',
  };
  dashboard([enrollment(0, 1, DEFAULT_RULES, { college, openSessions: [running] })]);
  await screen.findByText('Session running');
  expect(screen.getByText('Mark Now')).toBeInTheDocument();
  expect(screen.getByText('0/1 sessions')).toBeInTheDocument();
  expect(screen.queryByText(/Poor|below/i)).toBeNull();
});

test('the overall card offers no sessions to miss while a class is short', async () => {
  const short = { ...enrollment(70, 100, DEFAULT_RULES, { college, id: 'c2', name: 'Optics' }), id: 'e2' };
  const overall = {
    __typename: 'CollegeAttendance',
    college,
    countingRules: short.class.countingRules,
    figures: enrollment(85).attendance,
  };
  dashboard([enrollment(100, 100, DEFAULT_RULES, { college }), short], [overall]);
  expect(await screen.findByText('Enough overall, but you are short in Optics.')).toBeInTheDocument();
  expect(screen.queryByText('You can miss 13 more.')).toBeNull();
});

test('the join form says what is missing or short, and when it fails', async () => {
  visit('/join-class');
  for (const [typed, message] of [
    ['', 'Join code is required'],
    ['ABC', 'Join code must be at least 4 characters'],
    ['ABCD', 'Failed to join class. Please try again.'],
  ]) {
    await fill({ 'Join Code': typed });
    await press('Join Class');
    await expectMessages([message]);
  }
  expect(screen.getByLabelText('Join Code')).toHaveAttribute('maxlength', '20');
});

test.each([
  ['approved', 'Successfully joined the class!'],
  ['pending', 'Enrollment request sent. Waiting for professor approval.'],
])('joining as %s goes to the dashboard with its message', async (status, notice) => {
  visit('/join-class', {
    JoinClass: { result: { enrollment: { id: 'e1', status, class: { id: 'c1' } }, userErrors: [] } },
  });
  await fill({ 'Join Code': 'ACDEFGHJ' });
  await press('Join Class');
  await waitFor(() => expect({ ...whereabouts() }).toMatchObject({ path: '/student', notice }));
});

test('the code field keeps six digits and nothing else, and will not send fewer', async () => {
  const { calls } = visit('/scan-qr');
  const field = await screen.findByLabelText(CODE);
  await userEvent.type(field, '0a0 42{Enter}');
  expect(await screen.findByText('Enter valid 6-digit code')).toBeInTheDocument();
  expect(screen.getByRole('button', { name: 'Submit Code' })).toBeDisabled();
  await userEvent.type(field, '1199');
  expect(field).toHaveValue('004211');
  expect(screen.getByRole('button', { name: 'Submit Code' })).toBeEnabled();
  expect(calls).toEqual([]);
});

test('a refused code shows why, until Try Again', async () => {
  visit('/scan-qr', { MarkByPassCode: refusing('This session has ended.') });
  await fill({ [CODE]: '004211' });
  await press('Submit Code');
  const banner = (await screen.findByText('This session has ended.')).closest('[role=alert]');
  await userEvent.click(banner.querySelector('button'));
  expect(screen.queryByText('This session has ended.')).toBeNull();
});

test('a mark shows its receipt for two seconds, and then the dashboard', async () => {
  visit('/scan-qr', { MarkByPassCode: MARKED });
  await fill({ [CODE]: '004211' });
  jest.useFakeTimers();
  const pass = (milliseconds) => act(() => jest.advanceTimersByTimeAsync(milliseconds));
  fireEvent.click(screen.getByText('Submit Code'));
  await pass(0);
  await pass(1990);
  expect(screen.getByRole('alert')).toHaveTextContent(
    /Attendance marked successfully!Physics · PH120 May 2030, 9:00\sam/,
  );
  await pass(20);
  expect({ ...whereabouts() }).toMatchObject({ path: '/student', notice: 'Attendance marked successfully!' });
});
