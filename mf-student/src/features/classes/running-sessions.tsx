import { Banner, ButtonLink, formatTime } from '@haazir/shell/ui';
import { ScanLine } from 'lucide-react';
import { graphql } from '../../../generated';
import type { RunningSessionsFragment } from '../../../generated/graphql';

graphql(`
  fragment RunningSessions on Class {
    id
    name
    timeZone
    openSessions {
      id
      running
      startTime
      endTime
      myMark
    }
  }
`);

export function RunningSessions({ classes }: { classes: RunningSessionsFragment[] }) {
  return classes.flatMap(({ name, timeZone, openSessions }) =>
    openSessions
      .filter(({ running }) => running)
      .map(({ id, endTime, myMark }) =>
        myMark ? (
          <Banner key={id} type={myMark === 'absent' ? 'warning' : 'success'}>
            You are marked {myMark} in {name}.
          </Banner>
        ) : (
          <Banner
            key={id}
            type="info"
            action={
              <ButtonLink variant="primary" icon={ScanLine} to="/student/scan-qr">
                Mark Now
              </ButtonLink>
            }
          >
            <strong>{name}</strong> is taking attendance until {formatTime(endTime, timeZone)}.
          </Banner>
        ),
      ),
  );
}
