import { User } from '../../db/entities/user';
import { violates } from '../../db/failures';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';

type NewUser = Pick<User, 'name' | 'email' | 'role' | 'passwordHash' | 'college' | 'confirmed'> &
  Partial<Omit<User, 'id'>>;

export async function saveUser({ em }: Context, user: User): Promise<User> {
  try {
    await em.flush();
  } catch (error) {
    if (violates(error, 'user_roll_unique')) {
      throw new DomainError('ALREADY_EXISTS', 'Someone in your college already has this roll number.', {
        field: 'rollNumber',
      });
    }
    if (!violates(error, 'user_email_unique')) throw error;
    throw new DomainError('ALREADY_EXISTS', 'An account with this email address already exists.', {
      field: 'email',
    });
  }
  return user;
}

export function insertUser(context: Context, fields: NewUser): Promise<User> {
  return saveUser(context, context.em.create(User, { ...fields, createdAt: context.clock.now() }));
}
