import { SECOND } from '@haazir/schema';
import { useServerClock } from '@haazir/shell/sdk';
import { useEffect, useState } from 'react';

function clockFace(seconds: number): string {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (parts[0] ? parts : parts.slice(1))
    .map((part, index) => String(part).padStart(index ? 2 : 1, '0'))
    .join(':');
}

export function TimeLeft({ until, serverTime }: { until: string; serverTime: string }) {
  const serverNow = useServerClock(serverTime);
  const [now, setNow] = useState(() => Date.parse(serverTime));
  useEffect(() => {
    const timer = setInterval(() => setNow(serverNow().getTime()), SECOND / 4);
    return () => clearInterval(timer);
  }, [serverNow]);
  return <span role="timer">{clockFace(Math.max(0, Math.ceil((Date.parse(until) - now) / SECOND)))}</span>;
}
