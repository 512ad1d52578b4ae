import { Banner } from '@haazir/shell/ui';
import type { OutlookFragment } from '../../../generated/graphql';

export function RequirementNotice({
  enrollments,
}: {
  enrollments: { class: { name: string }; attendance: OutlookFragment }[];
}) {
  const names = (keeps: (figures: OutlookFragment) => boolean) =>
    enrollments
      .filter(({ attendance }) => keeps(attendance))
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
