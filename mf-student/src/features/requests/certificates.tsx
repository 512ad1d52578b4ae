import { CERTIFICATE_LIMITS } from '@haazir/schema';
import { Refusal, useCommand, useHost } from '@haazir/shell/sdk';
import { Button, CertificateButton, Muted, Row, useQuickAction } from '@haazir/shell/ui';
import { Plus, X } from 'lucide-react';
import { useRef } from 'react';
import { graphql } from '../../../generated';
import type { OwnLeaveFragment } from '../../../generated/graphql';
import styles from './certificates.module.css';
import { prepareCertificates, type Prepared } from './shrink';

const ACCEPTED = 'application/pdf,image/jpeg,image/png';

const DELETE = graphql(`
  mutation DeleteCertificate($id: ID!) {
    result: certificateDelete(id: $id) {
      __typename
    }
  }
`);

export function useSendCertificates(to: 'leave' | 'condonations' = 'leave') {
  const { upload } = useHost();
  return async (id: string, certificates: Prepared[]) => {
    for (const { name, content } of certificates)
      await upload(`/student/${to}/${id}/certificates?name=${encodeURIComponent(name.slice(-200))}`, content);
  };
}

/** For a form that makes the request first. Sending the form again makes no second one. */
export function sayRequestIsIn(error: unknown): never {
  const cause = error instanceof Refusal ? error.message : 'A certificate could not be sent.';
  throw new Refusal([
    {
      code: 'INVALID_INPUT',
      message: `${cause} Your request has been made without it. Choose the file again and send, to add it.`,
    },
  ]);
}

export function CertificatePicker({
  required,
  onPick,
}: {
  required?: boolean;
  onPick: (files: File[]) => void;
}) {
  return (
    <div>
      <label className={styles.picker}>
        Certificates
        <input
          type="file"
          accept={ACCEPTED}
          multiple
          onChange={({ target }) => onPick([...(target.files ?? [])])}
        />
      </label>
      <Muted>
        {required ? 'Required.' : 'Optional.'} Up to three photos or PDFs. Only you, and those who decide, can
        open them.
      </Muted>
    </div>
  );
}

/** A request's files, which can be changed while it waits. */
export function Certificates({ leave, onChange }: { leave: OwnLeaveFragment; onChange: () => void }) {
  const { id, state, certificates } = leave;
  const picker = useRef<HTMLInputElement>(null);
  const [send, takeOff] = [useSendCertificates(), useCommand(DELETE)];
  const add = useQuickAction(
    async (files: File[]) =>
      send(id, await prepareCertificates(files, certificates.length)).finally(onChange),
    'Failed to send the certificate. Please try again.',
  );
  const remove = useQuickAction(
    (certificateId: string) => takeOff({ id: certificateId }).then(onChange),
    'Failed to remove the certificate. Please try again.',
  );
  return (
    <Row>
      {certificates.map((certificate) => (
        <span key={certificate.id}>
          <CertificateButton certificate={certificate} />
          {state === 'pending' && (
            <Button
              variant="quiet"
              icon={X}
              aria-label={`Remove ${certificate.name}`}
              onClick={() => remove.run(certificate.id)}
            />
          )}
        </span>
      ))}
      {state === 'pending' && certificates.length < CERTIFICATE_LIMITS.files && (
        <>
          <Button variant="quiet" icon={Plus} busy={add.busy} onClick={() => picker.current?.click()}>
            Add a Certificate
          </Button>
          <input
            ref={picker}
            type="file"
            accept={ACCEPTED}
            multiple
            hidden
            onChange={({ target }) => {
              add.run([...(target.files ?? [])]);
              target.value = '';
            }}
          />
        </>
      )}
    </Row>
  );
}
