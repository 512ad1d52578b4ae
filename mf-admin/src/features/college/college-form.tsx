import { collegeInput, DEFAULT_ZONE, pincodeInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  Button,
  checkWith,
  Columns,
  Form,
  Row,
  SubmitButton,
  TextAreaField,
  TextField,
  useForm,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { CollegeDetailsFragment } from '../../../generated/graphql';

graphql(`
  fragment CollegeDetails on CollegeDetails {
    id
    name
    code
    address
    city
    state
    pincode
    timeZone
  }
`);

// `college` is asked for so that the cache, and through it the shell, gets the new name.
const UPDATE_COLLEGE = graphql(`
  mutation UpdateCollege($input: CollegeDetailsInput!, $only: [String!]) {
    result: collegeUpdate(input: $input, only: $only) {
      collegeDetails {
        ...CollegeDetails
      }
      college {
        id
        name
      }
    }
  }
`);

interface Props {
  college: CollegeDetailsFragment;
  onSaved: () => void;
  onCancel: () => void;
}

export function CollegeForm({ college, onSaved, onCancel }: Props) {
  const update = useCommand(UPDATE_COLLEGE);
  const form = useForm({
    defaults: {
      name: college.name,
      code: college.code ?? '',
      address: college.address ?? '',
      city: college.city ?? '',
      state: college.state ?? '',
      pincode: college.pincode ?? '',
    },
    check: checkWith(collegeInput.extend(pincodeInput(college.timeZone === DEFAULT_ZONE).shape)),
    submit: (input, only) => update({ input, only }).then(onSaved),
    fallback: 'Failed to save college details. Please try again.',
  });

  return (
    <Form form={form}>
      <Columns>
        <TextField form={form} name="name" label="College Name" autoComplete="organization" autoFocus />
        <TextField form={form} name="code" label="College Code" />
      </Columns>
      <TextAreaField form={form} name="address" label="Address" autoComplete="street-address" />
      <Columns>
        <TextField form={form} name="city" label="City" autoComplete="address-level2" />
        <TextField form={form} name="state" label="State" autoComplete="address-level1" />
        <TextField
          form={form}
          name="pincode"
          label="Pincode"
          autoComplete="postal-code"
          inputMode="numeric"
        />
      </Columns>
      <Row justify="end">
        <Button onClick={onCancel}>Cancel</Button>
        <SubmitButton form={form}>Save Changes</SubmitButton>
      </Row>
    </Form>
  );
}
