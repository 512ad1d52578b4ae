import styles from './letterhead.module.css';
import { Prose } from './prose';

export interface Stationery {
  collegeName: string;
  letterhead: string | null;
  crest: string | null;
}

export function Letterhead({ stationery: { collegeName, letterhead, crest } }: { stationery: Stationery }) {
  return (
    <div className={styles.letterhead}>
      {crest && <img src={crest} alt="" />}
      <div>
        <strong>{collegeName}</strong>
        <Prose>{letterhead}</Prose>
      </div>
    </div>
  );
}
