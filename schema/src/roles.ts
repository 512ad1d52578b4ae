export const ROLES = ['student', 'professor', 'college_admin'] as const;
export type Role = (typeof ROLES)[number];

export const ROLE_LABELS: Record<Role, string> = {
  student: 'Student',
  professor: 'Professor',
  college_admin: 'College Admin',
};

/** Where each role's pages begin. */
export const HOME_PATHS: Record<Role, string> = {
  student: '/student',
  professor: '/professor',
  college_admin: '/admin',
};

export function isRole(value: unknown): value is Role {
  return ROLES.some((role) => role === value);
}
