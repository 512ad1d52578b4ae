import { policyInput } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { audit } from '../core/audit';
import { collegeOf, type Context } from '../core/context';
import { command } from '../core/use-case';

export async function isRotationRequired({ em }: Context, { college }: Class): Promise<boolean> {
  return college !== null && (await em.count(College, { id: college.id, rotationRequired: true })) > 0;
}

/** Changes the rules that are given, and leaves the rest. */
export const updatePolicy = command({
  roles: ['college_admin'],
  input: policyInput,
  async run(context, input) {
    const college = await context.em.findOneOrFail(College, collegeOf(context));
    for (const rule of policyInput.keyof().options) {
      const value = input[rule];
      if (value === undefined || value === college[rule]) continue;
      audit(context, 'policy.updated', {
        oldValue: `${rule}: ${college[rule]}`,
        newValue: `${rule}: ${value}`,
      });
      college[rule] = value;
    }
    return college;
  },
});
