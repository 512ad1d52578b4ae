import { ApolloProvider } from '@apollo/client/react';
import { act, render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { BrowserRouter } from 'react-router';
import { answeringClient } from '../sdk/testing';
import { expectMessages, fill, page, press, refusing } from '../test/using-forms';
import { ConnectionContext, connectTo } from './api/connection';
import { AppRoutes } from './app';
import { returnAddress } from './auth/return-address';
import { ConfigContext } from './config/config-context';
import { Notifications } from './notifications/notifications';

jest.mock('./remotes/load-remote', () => ({
  loadRemote: async (name) => ({ contract: 1, Root: ({ host }) => `${name} for ${host.user.name}` }),
}));

const config = {
  gateway: '',
  remotes: {},
  contact: { email: 'office@example.edu', phone: '+91 11 2345', address: '1 Road' },
  support: {},
};
const userOf = (role) => ({
  __typename: 'User',
  id: '1',
  name: 'Asha',
  email: 'asha@example.edu',
  role,
  confirmed: true,
  college: null,
});
const loginOf = (role) => ({ result: { token: 'secret', user: userOf(role), userErrors: [] } });
const Colleges = {
  colleges: page([
    { id: 'c1', name: 'Sample College', selfRegistration: true },
    { id: 'c2', name: 'Closed College', selfRegistration: false },
  ]),
};

function visit(path, answers = {}, state = null) {
  history.replaceState({ usr: state }, '', path);
  const calls = [];
  render(
    <BrowserRouter>
      <ConfigContext value={config}>
        <ConnectionContext value={connectTo('', undefined)}>
          <ApolloProvider client={answeringClient(answers, calls)}>
            <Notifications>
              <AppRoutes />
            </Notifications>
          </ApolloProvider>
        </ConnectionContext>
      </ConfigContext>
    </BrowserRouter>,
  );
  return calls;
}

const store = (role) => Object.assign(localStorage, { token: 'secret', user: JSON.stringify(userOf(role)) });
const arrivesAt = (path) => waitFor(() => expect(location.pathname).toBe(path));

beforeEach(() => localStorage.clear());

describe('the login form', () => {
  test('says what is missing or wrong, and a message goes when its field is edited', async () => {
    const calls = visit('/login');
    await press('Login');
    await expectMessages(['Email is required', 'Password is required']);
    await fill({ Email: 'asha' });
    await expectMessages(['Password is required']);
    await fill({ Password: '12345' });
    await press('Login');
    await expectMessages(['Please enter a valid email address', 'Password must be at least 6 characters']);
    expect(calls).toEqual([{ operation: 'SoleCollege', variables: {} }]);
  });

  test.each([
    [{ LogIn: refusing('Incorrect email or password.') }, 'Incorrect email or password.'],
    [{}, 'Login failed. Please try again.'],
  ])("shows the server's words or else its own, and keeps the values (%#)", async (answers, message) => {
    visit('/login', answers);
    await fill({ Email: 'asha@example.edu', Password: '123456' });
    await press('Login');
    await expectMessages([message]);
    expect(screen.getByLabelText('Email')).toHaveValue('asha@example.edu');
  });

  test.each([
    ['student', '/student', 'mf-student'],
    ['professor', '/professor', 'mf-professor'],
    ['college_admin', '/admin', 'mf-admin'],
  ])('stores a %s, announces it, and opens %s', async (role, path, remote) => {
    const announced = jest.fn();
    addEventListener('userLogin', announced, { once: true });
    visit('/login', { LogIn: loginOf(role) });
    await fill({ Email: 'asha@example.edu', Password: '123456' });
    await press('Login');
    expect(await screen.findByText(`${remote} for Asha`)).toBeInTheDocument();
    expect([
      location.pathname,
      localStorage.token,
      JSON.parse(localStorage.user).role,
      announced.mock.calls.length,
    ]).toEqual([path, 'secret', role, 1]);
  });
});

describe('the registration form', () => {
  const valid = {
    'Full Name': 'Asha',
    Email: 'asha@example.edu',
    Password: '123456',
    'Confirm Password': '123456',
  };

  test('says what is missing or wrong', async () => {
    visit('/register', { Colleges });
    await fill({ Role: '' });
    await press('Create Account');
    await expectMessages([
      'Full name is required',
      'Email is required',
      'Please select a role',
      'Password is required',
      'Please confirm your password',
    ]);
    await fill({ ...valid, Role: 'college_admin', 'Full Name': 'A', 'Confirm Password': '654321' });
    await press('Create Account');
    await expectMessages([
      'Name must be at least 2 characters',
      'College name is required',
      'Passwords do not match',
    ]);
  });

  test('clears the college when the role changes, and has a fallback message', async () => {
    const calls = visit('/register', { Colleges });
    await screen.findByText('Sample College');
    expect(screen.queryByText('Closed College')).toBeNull();
    await fill({ ...valid, College: 'c1' });
    await fill({ Role: 'college_admin', 'College Name': 'Typed College' });
    await fill({ Role: 'professor' });
    await press('Create Account');
    await expectMessages(['Registration failed. Please try again.']);
    expect(calls.at(-1).variables.input).toMatchObject({ role: 'professor', collegeId: '', collegeName: '' });
  });
});

describe('guards', () => {
  test.each(['/dashboard', '/student', '/professor/create-class', '/admin/users', '/account'])(
    'send nobody from %s to the login',
    async (path) => {
      visit(path);
      await arrivesAt('/login');
    },
  );

  test.each(['/login', '/register', '/dashboard', '/admin/users'])(
    'send a professor from %s to their own pages',
    async (path) => {
      store('professor');
      visit(path);
      expect(await screen.findByText('mf-professor for Asha')).toBeInTheDocument();
    },
  );

  test.each(['{"role":"janitor"}', '{not json', 'null'])('clear the stored user %s', async (user) => {
    Object.assign(localStorage, { token: 'secret', user });
    visit('/student');
    await arrivesAt('/login');
    expect(localStorage).toHaveLength(0);
  });

  test('follow a userLogout event, which clears the token and the user', async () => {
    store('student');
    visit('/student');
    await screen.findByText('mf-student for Asha');
    act(() => void dispatchEvent(new Event('userLogout')));
    await arrivesAt('/login');
    expect({ ...localStorage }).toEqual({ 'haazir.lastUser': expect.stringMatching(/^\w{1,7}$/) });
  });

  test.each([
    'https://elsewhere.example',
    '//elsewhere.example',
    '/\\elsewhere.example',
    '/c/../../x',
    '/student/..//x',
    'javascript:alert(1)',
    '/admin',
  ])('do not return a student to %s', (address) =>
    expect(returnAddress(address, 'student')).toBe('/student'),
  );
});

describe('a notification from navigation state', () => {
  afterEach(() => jest.useRealTimers());

  test('goes after five seconds', async () => {
    jest.useFakeTimers();
    visit('/nowhere', {}, { type: 'success', message: 'Saved' });
    await act(async () => jest.advanceTimersByTime(4999));
    expect(screen.getByText('Saved')).toBeInTheDocument();
    await act(async () => jest.advanceTimersByTime(1));
    expect(screen.queryByText('Saved')).toBeNull();
  });

  test('goes when closed', async () => {
    visit('/nowhere', {}, { type: 'error', message: 'Not saved' });
    await expectMessages(['Not saved']);
    await userEvent.click(screen.getByLabelText('Close notification'));
    await expectMessages([]);
  });
});

const ACCOUNT = {
  ApiTokens: { apiTokens: [] },
  Logins: { logins: [] },
  OwnSecurity: {
    accountSecurity: { hasPassword: true, usesSso: false, recoveryCodesLeft: 0, secondFactors: [] },
  },
};

test.each([
  ['/forgot-password', 'Send Link', ['Email is required']],
  ['/set-password#secret', 'Set Password', ['Password is required', 'Please confirm your password']],
  [
    '/account',
    'Change Password',
    ['Current password is required', 'Password is required', 'Please confirm your password'],
  ],
])('the form at %s says what is missing', async (path, submit, messages) => {
  if (path === '/account') store('student');
  visit(path, {
    MailAvailable: { mailAvailable: true },
    LinkOwner: { accountLinkOwner: userOf('student') },
    ...ACCOUNT,
  });
  await press(submit);
  await expectMessages(messages);
});

test('the token form needs a name', async () => {
  store('student');
  visit('/account', ACCOUNT);
  await press('New Token');
  await press('Create Token');
  await expectMessages(['Token name is required']);
});

test('the landing page has its sections, and the configured contacts', async () => {
  visit('/');
  expect((await screen.findAllByRole('heading', { level: 2 })).map(({ textContent }) => textContent)).toEqual(
    ['Features', 'How It Works', 'About', 'Contact Us', 'Quick Links', 'Support'],
  );
  expect(document.querySelectorAll('#features li')).toHaveLength(6);
  expect(screen.getByText('+91 11 2345')).toHaveAttribute('href', 'tel:+91112345');
  expect(screen.getByText('Help Center')).not.toHaveAttribute('href');
});
