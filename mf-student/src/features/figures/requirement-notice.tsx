import type { Outlook } from '@haazir/schema';
import { useHost } from '@haazir/shell/sdk';
import { Banner } from '@haazir/shell/ui';
import { Link } from 'react-router';
import type { JudgedFragment } from '../../../generated/graphql';
import { outlookIfMarked } from './standing';

export function RequirementNotice({ enrollments }: { enrollments: JudgedFragment[] }) {
  const { collegeName } = useHost().user;
  const names = (keeps: (figures: Outlook) => boolean) =>
    enrollments
      .filter((enrollment) => !enrollment.condoned && keeps(outlookIfMarked(enrollment)))
      .map((enrollment) => enrollment.class.name)
      .join(', ');
  const below = names(({ standing }) => standing !== 'meets');
  const near = names(({ nearRequirement }) => nearRequirement);
  if (!below && !near) return null;
  return (
    <Banner type="warning">
      {below && (
        <div>
          You are <strong>below requirement</strong> in {below}.{' '}
          {collegeName && <Link to="/student/exams">See what that means for your exams</Link>}
        </div>
      )}
      {near && <div>You are close to the requirement in {near}.</div>}
    </Banner>
  );
}
