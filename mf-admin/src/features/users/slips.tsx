import { placementLabel } from '@haazir/schema';
import { formatDate } from '@haazir/shell/ui';
import { create } from 'qrcode';
import { graphql } from '../../../generated';
import type { SlipFragment } from '../../../generated/graphql';
import styles from './slips.module.css';

graphql(`
  fragment Slip on AccountLink {
    url
    expiresAt
    user {
      id
      name
      email
      rollNumber
      department
      batch
      section
    }
  }
`);

function Qr({ text }: { text: string }) {
  const { size, data } = create(text, { errorCorrectionLevel: 'L' }).modules;
  const squares = [...data].map((dark, index) =>
    dark ? `M${index % size} ${Math.floor(index / size)}h1v1h-1z` : '',
  );
  return (
    <svg
      className={styles.qr}
      viewBox={`-4 -4 ${size + 8} ${size + 8}`}
      shapeRendering="crispEdges"
      role="img"
      aria-label="Activation QR code"
    >
      <path d={squares.join('')} />
    </svg>
  );
}

/** One slip a person, to cut out. Each section begins a new page. */
export function Slips({ slips }: { slips: SlipFragment[] }) {
  const sections = new Map<string, SlipFragment[]>();
  for (const slip of slips) {
    const label = placementLabel(slip.user) || 'No section';
    sections.set(label, [...(sections.get(label) ?? []), slip]);
  }
  return [...sections].map(([label, members]) => (
    <section key={label} className={styles.section}>
      <h2>{label}</h2>
      <ul>
        {members.map(({ url, expiresAt, user }) => (
          <li key={user.id}>
            <Qr text={url} />
            <div>
              <strong>{user.name}</strong>
              <p>{[user.rollNumber, user.email].filter(Boolean).join(' · ')}</p>
              <p>
                Scan to choose your Haazir password, by {formatDate(expiresAt)}. Keep this slip to yourself.
              </p>
            </div>
          </li>
        ))}
      </ul>
    </section>
  ));
}
