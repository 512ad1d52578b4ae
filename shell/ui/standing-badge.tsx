import { type Standing, STANDING_LABELS } from '@haazir/schema';
import { Badge, type Tone } from './badge';

export const STANDING_LOOKS: Record<Standing, [string, Tone]> = {
  meets: ['Meets requirement', 'good'],
  condonable: ['Below requirement, condonable', 'caution'],
  below: ['Below requirement', 'poor'],
};

export function StandingBadge({ standing, brief }: { standing: Standing; brief?: boolean }) {
  const [label, tone] = STANDING_LOOKS[standing];
  return <Badge tone={tone}>{brief ? STANDING_LABELS[standing] : label}</Badge>;
}
