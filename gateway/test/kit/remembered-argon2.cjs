const argon2 = require('@node-rs/argon2');

// The real library, asked once for each question: the tests make thousands of accounts with one password.
function remembered(work) {
  const answers = new Map();
  const ask = (...question) => {
    const key = JSON.stringify(question);
    if (!answers.has(key)) answers.set(key, work(...question));
    return answers.get(key);
  };
  return Object.assign(ask, { remembers: true });
}

for (const name of ['hash', 'verify']) if (!argon2[name].remembers) argon2[name] = remembered(argon2[name]);
