const THRESHOLDS = [50, 60, 75, 80, 100];

/** The nearest whole percentage, except that nobody is rounded up over a line that decides something. */
export function percentageOf(attended: number, total: number, required?: number): number {
  if (total === 0) return 0;
  const nearest = Math.round((100 * attended) / total);
  const roundedUp = 100 * attended < nearest * total;
  return roundedUp && (nearest === required || THRESHOLDS.includes(nearest)) ? nearest - 1 : nearest;
}

/** The same, as a term shows it. One that rounds before comparing rounds plainly. */
export function percentageUnder(
  attended: number,
  total: number,
  rules: { requiredPercentage: number; roundsBeforeComparing?: boolean },
): number {
  return rules.roundsBeforeComparing && total > 0
    ? Math.round((100 * attended) / total)
    : percentageOf(attended, total, rules.requiredPercentage);
}

export type Band = 'high' | 'middle' | 'low';

/** The bands of class cards, rosters and reports. */
export function classBand(percentage: number): Band {
  if (percentage >= 75) return 'high';
  return percentage >= 50 ? 'middle' : 'low';
}

/** The stricter bands of a student's own history page. */
export function historyBand(percentage: number): Band {
  if (percentage >= 80) return 'high';
  return percentage >= 60 ? 'middle' : 'low';
}
