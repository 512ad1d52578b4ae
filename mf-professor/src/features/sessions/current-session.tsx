import { Button, Card, Muted } from '@haazir/shell/ui';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import { LiveSession, type LiveSessionProps } from './live-session';

export function CurrentSession(props: LiveSessionProps) {
  const [open, setOpen] = useState(true);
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
    <Card title="Current Session Running" actions={toggle}>
      {open ? <LiveSession {...props} /> : <Muted>The codes are hidden, and still work.</Muted>}
    </Card>
  );
}
