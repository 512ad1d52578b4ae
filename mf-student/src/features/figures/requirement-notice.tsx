import type { Outlook } from '@haazir/schema';
import { Banner } from '@haazir/shell/ui';
import type { JudgedFragment } from '../../../generated/graphql';
import { outlookIfMarked } from './standing';

export function RequirementNotice({ enrollments }: { enrollments: JudgedFragment[] }) {
  const names = (keeps: (figures: Outlook) => boolean) =>
    enrollments
      .filter((enrollment) => keeps(outlookIfMarked(enrollment)))
      .map((enrollment) => enrollment.class.name)
      .join(', ');
  const below = names(({ standing }) => standing !== 'meets');
  const near = names(({ nearRequirement }) => nearRequirement);
  if (!below && !near) return null;
  return (
    <Banner type="warning">
      {below && (
        <div>
          You are <strong>below requirement</strong> in {below}.
        </div>
      )}
      {near && <div>You are close to the requirement in {near}.</div>}
    </Banner>
  );
}
