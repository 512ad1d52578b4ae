/** How this document was reached. Safari before 15 does not say, and is taken to have followed a link. */
export function arrivedBy(): NavigationTimingType {
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return entry?.type ?? 'navigate';
}
