// The real library, asked once for each question: the tests make thousands of accounts with one password.
const argon2 = jest.requireActual('../../../node_modules/@node-rs/argon2');

function remembered(work) {
  const answers = new Map();
  return (...question) => {
    const key = JSON.stringify(question);
    if (!answers.has(key)) answers.set(key, work(...question));
    return answers.get(key);
  };
}

export const hash = remembered(argon2.hash);
export const verify = remembered(argon2.verify);
