import type { Role } from '@haazir/schema';
import type { College } from '../../db/entities/college';
import { User } from '../../db/entities/user';
import { violates } from '../../db/failures';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';

interface NewUser {
  name: string;
  email: string;
  role: Role;
  passwordHash: string;
  college: College | null;
  confirmed: boolean;
}

export async function insertUser({ em, clock }: Context, fields: NewUser): Promise<User> {
  const user = em.create(User, { ...fields, createdAt: clock.now() });
  try {
    await em.flush();
  } catch (error) {
    if (!violates(error, 'user_email_unique')) throw error;
    throw new DomainError('ALREADY_EXISTS', 'An account with this email address already exists.', {
      field: 'email',
    });
  }
  return user;
}
