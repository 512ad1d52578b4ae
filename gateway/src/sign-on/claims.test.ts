import { personIn } from './claims';

const address = { sub: '1', email: 'asha@example.edu' };

describe('Google', () => {
  const read = (claims) =>
    personIn('https://accounts.google.com', { ...address, ...claims }, ['example.edu']);

  test("vouches only for a verified address of the college's own domain", () => {
    expect(read({ hd: 'example.edu', email_verified: true })).toMatchObject({
      subject: '1',
      email: address.email,
    });
    expect(read({ hd: 'example.edu', email_verified: false }).email).toBeUndefined();
    expect([read({ email_verified: true }), read({ hd: 'example.org', email_verified: true })]).toEqual([
      undefined,
      undefined,
    ]);
  });
});

describe('Entra', () => {
  const read = (claims) =>
    personIn(
      'https://login.microsoftonline.com/t-1/v2.0',
      { ...address, tid: 't-1', oid: 'o-1', ...claims },
      ['example.edu'],
    );

  test('names a person by tenant and object, and vouches for an address only by xms_edov', () => {
    expect(read({ xms_edov: true, acct: 0 })).toMatchObject({ subject: 't-1/o-1', email: address.email });
    expect([{}, { xms_edov: false }, { email_verified: true }].map((claims) => read(claims).email)).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  test.each([{ acct: 1 }, { idp: 'https://sts.windows.net/t-2/' }, { idp: 'live.com' }, { oid: undefined }])(
    'refuses a guest: %j',
    (claims) => expect(read({ xms_edov: true, ...claims })).toBeUndefined(),
  );
});
