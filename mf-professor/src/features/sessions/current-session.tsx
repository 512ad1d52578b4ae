import { Button, Card, formatSpan, Muted } from '@haazir/shell/ui';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import { LiveSession, type LiveSessionProps } from './live-session';

/** The class's running session or, with none, its next.  */
export function CurrentSession(props: LiveSessionProps) {
  const { running, startTime, endTime } = props.session;
  const [chosen, setOpen] = useState<boolean>();
  const open = chosen ?? running;

  const toggle = (
    <Button
      variant="quiet"
      icon={open ? ChevronUp : ChevronDown}
      aria-expanded={open}
      onClick={() => setOpen(!open)}
    >
      {open ? 'Hide' : 'Show'}
    </Button>
  );
  return (
    <Card title={running ? 'Current Session Running' : 'Next Scheduled Session'} actions={toggle}>
      {open ? (
        <LiveSession {...props} />
      ) : (
        <Muted>
          {running
            ? 'The codes are hidden, and still work.'
            : `${formatSpan(startTime, endTime)}. It has not started.`}
        </Muted>
      )}
    </Card>
  );
}
