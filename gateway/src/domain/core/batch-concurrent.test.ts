import { batchConcurrent } from './batch-concurrent';

function doubler(inTransaction = false) {
  const [batches, driver] = [[], {}];
  const context = { em: { isInTransaction: () => inTransaction, getDriver: () => driver } };
  const double = batchConcurrent(async (_context, numbers) => {
    batches.push(numbers);
    if (numbers.includes(13)) throw new Error('Unlucky');
    return (number) => 2 * number;
  });
  return {
    batches,
    doubleAll: (numbers) =>
      Promise.all(numbers.map((number) => double(context, number).catch(({ message }) => message))),
  };
}

test('calls that arrive together share one piece of work, and each gets its own answer', async () => {
  const { batches, doubleAll } = doubler();
  expect(await doubleAll([1, 2, 3])).toEqual([2, 4, 6]);
  expect(batches).toEqual([[1, 2, 3]]);
});

test("one call's fault does not fail the others", async () => {
  expect(await doubler().doubleAll([1, 13, 3])).toEqual([2, 'Unlucky', 6]);
});

test('a call inside a transaction goes alone', async () => {
  const { batches, doubleAll } = doubler(true);
  await doubleAll([1, 2]);
  expect(batches).toEqual([[1], [2]]);
});
