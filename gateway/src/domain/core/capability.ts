import type { DutyKind, Role } from '@haazir/schema';

/**
 * How far a right reaches: the actor's own records; the classes that they teach or co-teach; those that they lead,
 * as their own professor; only as far as their duties do; or their whole college.
 */
export type Scope = 'own' | 'taught' | 'led' | 'duties' | 'college';

/** Something that can be done, with its scope for each role that may, and the duties that give it too. `access/capabilities.ts` lists them. */
export type Capability = Partial<Record<Role, Scope>> & { duties?: readonly DutyKind[] };

/** A duty that is in force. */
export interface HeldDuty {
  id: string;
  kind: DutyKind;
  department: string | null;
}

/** As much of an actor as their rights depend on. */
export interface Holder {
  role: Role;
  duties: HeldDuty[];
  /** Of a service token: all that its scopes allow. */
  only?: Capability[];
}

/** A capability as one actor has it. */
export interface Grant {
  scope: Scope;
  /** Those of a head or an adviser that add to the scope. */
  duties: HeldDuty[];
}

export function grantOf({ role, duties, only }: Holder, capability: Capability): Grant | undefined {
  if (only && !only.includes(capability)) return undefined;
  const giving = duties.filter(({ kind }) => capability.duties?.includes(kind));
  if (giving.some(({ kind }) => kind === 'office' || kind === 'exams'))
    return { scope: 'college', duties: [] };
  const scope = capability[role] ?? (giving.length > 0 ? 'duties' : undefined);
  return scope && { scope, duties: giving };
}
