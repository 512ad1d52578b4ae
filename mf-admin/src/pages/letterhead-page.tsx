import { CREST_BYTES, LETTER_VARIABLES, stationeryInput } from '@haazir/schema';
import { useCommand, useHost, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  Card,
  checkWith,
  Form,
  Letterhead,
  Loaded,
  Row,
  shrunk,
  type Stationery,
  SubmitButton,
  TextAreaField,
  useAction,
  useForm,
  useFormValue,
} from '@haazir/shell/ui';
import { useRef, useState } from 'react';
import { graphql } from '../../generated';
import { CollegeSection } from './college-section';

const LETTERHEAD = graphql(`
  query LetterheadPage {
    stationery {
      ...Stationery
      letter
    }
  }
`);

const SAVE = graphql(`
  mutation SetStationery($input: StationeryInput!) {
    result: stationerySet(input: $input) {
      stationery {
        ...Stationery
        letter
      }
    }
  }
`);

graphql(`
  fragment Stationery on Stationery {
    id
    collegeName
    letterhead
    crest
  }
`);

/** Sharp at the size that it prints. */
const CREST_SIDE = 320;

function StationeryForm({ stationery }: { stationery: Stationery & { letter: string } }) {
  const [save, { notify }] = [useCommand(SAVE), useHost()];
  const [crest, setCrest] = useState(stationery.crest);
  const chooser = useRef<HTMLInputElement>(null);
  const choose = useAction(async (file: File) => {
    const canvas = await shrunk(file, CREST_SIDE);
    const png = canvas.toDataURL();
    setCrest(png.length < CREST_BYTES ? png : canvas.toDataURL('image/jpeg', 0.9));
  }, 'That file is not a picture. Choose a PNG or a JPEG.');
  const form = useForm({
    defaults: { letterhead: stationery.letterhead ?? '', letter: stationery.letter },
    check: checkWith(stationeryInput),
    submit: (values) =>
      save({ input: { ...values, crest } }).then(() => notify({ type: 'success', message: 'Saved.' })),
    fallback: 'Failed to save the letterhead. Please try again.',
  });
  const letterhead = useFormValue(form, 'letterhead');
  return (
    <Card>
      <Form form={form}>
        <Letterhead stationery={{ ...stationery, letterhead, crest }} />
        {choose.error && <Banner type="error">{choose.error}</Banner>}
        <Row>
          <input
            ref={chooser}
            type="file"
            accept="image/*"
            hidden
            onChange={({ target }) => target.files?.[0] && choose.run(target.files[0])}
          />
          <Button onClick={() => chooser.current?.click()}>Choose a Crest</Button>
          {crest && (
            <Button variant="quiet" onClick={() => setCrest(null)}>
              Remove It
            </Button>
          )}
        </Row>
        <TextAreaField
          form={form}
          name="letterhead"
          label="Lines under the name"
          hint="Such as your address and affiliation."
        />
        <TextAreaField
          form={form}
          name="letter"
          label="Shortage letter"
          rows={9}
          hint={`Haazir fills in ${LETTER_VARIABLES.map((name) => `{${name}}`).join(', ')}, and adds a table of subjects. Print letters from the shortage list.`}
        />
        <Row>
          <SubmitButton form={form}>Save</SubmitButton>
        </Row>
      </Form>
    </Card>
  );
}

export function LetterheadPage() {
  return (
    <CollegeSection title="Letterhead" subtitle="It heads your letters, lists and registers.">
      <Loaded
        query={usePageQuery(LETTERHEAD, {}, { fresh: true })}
        failure="Failed to load college details. Please try again."
      >
        {({ stationery }) => stationery && <StationeryForm stationery={stationery} />}
      </Loaded>
    </CollegeSection>
  );
}
