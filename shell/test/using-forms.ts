import { act, fireEvent, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';

export async function fill(fields, area = screen) {
  for (const [label, value] of Object.entries(fields)) {
    const field = await area.findByLabelText(label);
    // A change may start a query, whose first state comes a moment later.
    await act(async () => fireEvent.change(field, { target: { value } }));
  }
}

export async function press(name, area = screen) {
  await userEvent.click(await area.findByRole('button', { name }));
}

/** Waits until exactly these messages are showing, in this order. */
export function expectMessages(messages, area = screen) {
  return waitFor(
    () => expect(area.queryAllByRole('alert').map(({ textContent }) => textContent)).toEqual(messages),
    { timeout: 3000 },
  );
}

export const refusing = (message, field = null) => ({
  result: { userErrors: [{ code: 'CONFLICT', message, field }] },
});

export const page = (nodes) => ({
  nodes,
  totalCount: nodes.length,
  pageInfo: { hasNextPage: false, endCursor: null },
});

export const whereabouts = () => screen.getByTestId('location').dataset;
