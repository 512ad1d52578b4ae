import type { Role } from '@haazir/schema';

/**
 * How far a right reaches: the actor's own records; the classes that they teach or co-teach; those that they lead,
 * as their own professor; or their whole college.
 */
export type Scope = 'own' | 'taught' | 'led' | 'college';

/** Something that can be done, with its scope for each role that may. `access/capabilities.ts` lists them. */
export type Capability = Partial<Record<Role, Scope>>;
