import {
  CONDONATION_GROUNDS,
  CONDONATION_STATES,
  type CondonationGround,
  type CondonationState,
} from '@haazir/schema';
import { Badge } from './badge';
import { CertificateButton } from './certificate-button';
import { Muted, Row } from './layout';
import { Prose } from './prose';

type Told = 'reviewedByName' | 'reviewNote' | 'orderNumber' | 'feeReceipt' | 'decidedByName' | 'decisionNote';

interface Condonation extends Record<Told, string | null> {
  ground: CondonationGround;
  details: string;
  state: CondonationState;
  subjectCodes: string[];
  recommended: boolean | null;
  earlierTerms: string[];
  cap: number | null;
  certificates: { id: string; name: string }[];
}

const TONES = { applied: 'caution', reviewed: 'caution', granted: 'good', refused: 'poor' } as const;

export function CondonationBadge({ state }: { state: CondonationState }) {
  return <Badge tone={TONES[state]}>{CONDONATION_STATES[state]}</Badge>;
}

/** An application and all that has been said on it. */
export function CondonationFacts({ condonation: own }: { condonation: Condonation }) {
  const lines = [
    `For: ${own.subjectCodes.join(', ')}`,
    `${CONDONATION_GROUNDS[own.ground]}: ${own.details}`,
    own.reviewedByName &&
      `${own.recommended ? 'Recommended' : 'Not recommended'} by ${own.reviewedByName}. ${own.reviewNote ?? ''}`,
    own.orderNumber &&
      `${CONDONATION_STATES[own.state]} by ${own.decidedByName}, order ${own.orderNumber}${own.feeReceipt ? `, fee receipt ${own.feeReceipt}` : ''}. ${own.decisionNote ?? ''}`,
    `Condoned in other terms: ${own.earlierTerms.join(', ') || 'none'}${own.cap ? `. The college allows ${own.cap} in all` : ''}.`,
  ];
  return (
    <>
      <Prose>{lines.filter(Boolean).join('\n')}</Prose>
      <Row>
        {own.certificates.map((certificate) => (
          <CertificateButton key={certificate.id} certificate={certificate} />
        ))}
        {own.certificates.length === 0 && <Muted>No certificate.</Muted>}
      </Row>
    </>
  );
}
