import { type Standing, STANDING_LABELS } from '@haazir/schema';
import { Badge, type Tone } from './badge';

export const STANDING_TONES: Record<Standing, Tone> = { meets: 'good', condonable: 'caution', below: 'poor' };

interface Props {
  standing: Standing;
  /** Has no effect. Remotes that pass it still compile. */
  brief?: boolean;
}

export function StandingBadge({ standing }: Props) {
  return <Badge tone={STANDING_TONES[standing]}>{STANDING_LABELS[standing]}</Badge>;
}
