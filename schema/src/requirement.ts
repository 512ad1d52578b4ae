import type { CountingRules } from './counting-rules';

export const STANDINGS = ['meets', 'condonable', 'below'] as const;
export type Standing = (typeof STANDINGS)[number];
export const STANDING_LABELS: Record<Standing, string> = {
  meets: 'Meets',
  condonable: 'Condonable',
  below: 'Below',
};

const NEAR_POINTS = 5;

export interface Outlook {
  requiredPercentage: number;
  standing: Standing;
  nearRequirement: boolean;
  canMiss: number;
  /** Null when no number of sessions is enough. */
  mustAttend: number | null;
}

/** Compares whole counts, never a rounded percentage. 0 of 0 meets any requirement. */
export function outlookOf(
  attended: number,
  total: number,
  {
    requiredPercentage,
    condonablePercentage,
  }: Pick<CountingRules, 'requiredPercentage' | 'condonablePercentage'>,
): Outlook {
  const surplus = 100 * attended - requiredPercentage * total;
  if (surplus >= 0) {
    const nearRequirement = attended < total && surplus < NEAR_POINTS * total;
    return {
      requiredPercentage,
      standing: 'meets',
      nearRequirement,
      canMiss: Math.floor(surplus / requiredPercentage),
      mustAttend: 0,
    };
  }
  return {
    requiredPercentage,
    standing: 100 * attended >= condonablePercentage * total ? 'condonable' : 'below',
    nearRequirement: false,
    canMiss: 0,
    mustAttend: requiredPercentage === 100 ? null : Math.ceil(-surplus / (100 - requiredPercentage)),
  };
}
