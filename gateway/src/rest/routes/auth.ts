import { logInWithFactorInput, registerInput } from '@haazir/schema';
import * as z from 'zod';
import type { User } from '../../db/entities/user';
import { logIn, logOut } from '../../domain/identity/log-in';
import { register } from '../../domain/people/registration';
import { listColleges } from '../../domain/college/details';
import { presentCollege, presentUser } from '../presenters';
import { route } from '../route';
import * as shapes from '../shapes';

const login = z.object({ token: z.string(), user: shapes.user });
const presentLogin = ({ token, user }: { token: string; user: User }) => ({ token, user: presentUser(user) });

export const authRoutes = [
  route({
    call: 'POST /auth/login',
    summary: 'Log in, and get a token. An account with a second factor must send `code` too.',
    role: 'anyone',
    takes: logInWithFactorInput,
    answers: login,
    handle: async (context, input) => presentLogin(await logIn(context, input)),
  }),
  route({
    call: 'POST /auth/register',
    summary: 'Create an account, and get a token.',
    role: 'anyone',
    takes: registerInput,
    creates: true,
    answers: login,
    handle: async (context, input) => presentLogin(await register(context, input)),
  }),
  route({
    call: 'GET /auth/colleges',
    summary: 'List the colleges that one can register with.',
    role: 'anyone',
    answers: z.object({ colleges: z.array(shapes.college) }),
    handle: async (context) => ({ colleges: (await listColleges(context)).items.map(presentCollege) }),
  }),
  route({
    call: 'POST /auth/logout',
    summary: 'Revoke the token that makes this call.',
    role: 'signed-in',
    answers: shapes.message,
    handle: (context) => logOut(context).then(() => ({ message: 'Logged out.' })),
  }),
];
