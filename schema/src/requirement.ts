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

type Comparing = Pick<CountingRules, 'roundsBeforeComparing'>;

/** In half points. To round before comparing is to lower the line by one of them. */
const lineAt = (percentage: number, { roundsBeforeComparing }: Comparing) =>
  2 * percentage - (roundsBeforeComparing ? 1 : 0);

/** Compares whole counts. 0 of 0 reaches any percentage. */
export function reaches(attended: number, total: number, percentage: number, rules: Comparing): boolean {
  return 200 * attended >= lineAt(percentage, rules) * total;
}

export function outlookOf(
  attended: number,
  total: number,
  rules: Comparing & Pick<CountingRules, 'requiredPercentage' | 'condonablePercentage'>,
): Outlook {
  const { requiredPercentage, condonablePercentage } = rules;
  const line = lineAt(requiredPercentage, rules);
  const surplus = 200 * attended - line * total;
  if (surplus >= 0) {
    const nearRequirement = attended < total && surplus < 2 * NEAR_POINTS * total;
    return {
      requiredPercentage,
      standing: 'meets',
      nearRequirement,
      canMiss: Math.floor(surplus / line),
      mustAttend: 0,
    };
  }
  return {
    requiredPercentage,
    standing: reaches(attended, total, condonablePercentage, rules) ? 'condonable' : 'below',
    nearRequirement: false,
    canMiss: 0,
    mustAttend: line === 200 ? null : Math.ceil(-surplus / (200 - line)),
  };
}
