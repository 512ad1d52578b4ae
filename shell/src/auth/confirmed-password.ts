import type { Problem } from '@haazir/schema';

/** For any form on which a new password is typed twice. */
export function confirmationProblems({
  password,
  confirmPassword,
}: {
  password: string;
  confirmPassword: string;
}): Problem[] {
  if (confirmPassword && confirmPassword === password) return [];
  return [
    {
      field: 'confirmPassword',
      message: confirmPassword ? 'Passwords do not match' : 'Please confirm your password',
    },
  ];
}
