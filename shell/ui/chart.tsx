import styles from './chart.module.css';

export interface Point {
  label: string;
  percentage: number;
}

interface Props {
  title: string;
  points: Point[];
  requirement: number;
  /** A line suits one figure through time, and bars suit separate events. */
  shape: 'line' | 'bars';
}

/** Percentages in order, with the requirement drawn across them, and the same figures as text. */
export function Chart({ title, points, requirement, shape }: Props) {
  const lowest = Math.min(requirement, ...points.map(({ percentage }) => percentage));
  // Bars are read by their length, so they always start from nothing.
  const floor = shape === 'bars' ? 0 : Math.max(0, 10 * Math.floor((lowest - 5) / 10));
  const y = (percentage: number) => (100 * (100 - percentage)) / (100 - floor);
  const step = 100 / Math.max(points.length, shape === 'bars' ? 12 : 1);
  const x = (index: number) => (points.length > 1 ? (100 * index) / (points.length - 1) : 50);
  const line = points.map(({ percentage }, index) => `${x(index)},${y(percentage)}`);

  return (
    <figure className={styles.chart}>
      <div className={styles.plot} aria-hidden>
        {[100, requirement, floor]
          .filter((level, index) => index === 1 || Math.abs(y(level) - y(requirement)) > 12)
          .map((level) => (
            <span key={level} style={{ top: `${y(level)}%` }}>
              {level}%
            </span>
          ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          {shape === 'bars' &&
            points.map(({ label, percentage }, index) => (
              <rect
                key={index}
                className={styles.bar}
                x={(index + 0.15) * step}
                width={0.7 * step}
                y={y(percentage)}
                height={percentage}
              >
                <title>{`${label}: ${percentage}%`}</title>
              </rect>
            ))}
          <line className={styles.requirement} x1={0} x2={100} y1={y(requirement)} y2={y(requirement)} />
          {shape === 'line' && <polyline className={styles.line} points={[...line, line.at(-1)].join(' ')} />}
        </svg>
      </div>
      <div className={styles.ends} aria-hidden>
        <span>{points[0]?.label}</span>
        <span>{points.length > 1 && points.at(-1)?.label}</span>
      </div>
      <details>
        <summary>
          {title}, against the {requirement}% required
        </summary>
        <ul>
          {points.map(({ label, percentage }, index) => (
            <li key={index}>
              {label}: {percentage}%
            </li>
          ))}
        </ul>
      </details>
    </figure>
  );
}
