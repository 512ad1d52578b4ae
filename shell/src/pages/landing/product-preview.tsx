import { Check } from 'lucide-react';
import { Badge, Muted, ProgressBar, Row, Stack, Titled } from '../../../ui';
import styles from './product-preview.module.css';

const SAMPLE_QR = new URL('./sample-qr.svg', import.meta.url).href;

/** What the professor shows and what a student gets, drawn with the product's own parts. */
export function ProductPreview() {
  return (
    <figure className={styles.preview}>
      <div className={styles.screen}>
        <Row justify="between">
          <Titled title="Data Structures">CS201 · sample data</Titled>
          <Badge tone="good">Active</Badge>
        </Row>
        <div className={styles.codes}>
          <img src={SAMPLE_QR} alt="A sample QR code" width={168} height={168} />
          <Stack gap="tight">
            <Muted>Pass code</Muted>
            <p className={styles.digits}>482 916</p>
            <ProgressBar percentage={78} tone="accent" label="Present so far" />
            <Muted>94 of 120 present</Muted>
          </Stack>
        </div>
      </div>
      <div className={styles.receipt}>
        <span className={styles.tick}>
          <Check size={24} strokeWidth={3} aria-hidden />
        </span>
        <Titled title="Attendance marked">Data Structures · 9:02 am</Titled>
      </div>
    </figure>
  );
}
