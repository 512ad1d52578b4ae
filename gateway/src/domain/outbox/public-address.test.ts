import { isPublicAddress, objectionToUrl } from './public-address';

test.each(
  `127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.10.10 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 fe80::1 fd00::1
  ::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1::`.split(/\s+/),
)('%s is not a public address', (address) => expect(isPublicAddress(address)).toBe(false));

test('a private address is seen through its spellings, and only HTTPS is allowed', () => {
  for (const host of ['2130706433', '0x7f.1', '[::ffff:7f00:1]', 'LOCALHOST.', 'erp.localhost'])
    expect(objectionToUrl(`https://${host}/hook`, false)).toMatch(/private/);
  expect(objectionToUrl('http://erp.example.edu', false)).toMatch(/https/);
  expect(
    ['https://erp.example.edu', 'https://8.8.4.4', 'https://[2606:4700::1]'].map((url) =>
      objectionToUrl(url, false),
    ),
  ).toEqual(Array(3).fill(undefined));
  expect(objectionToUrl('http://10.0.0.1', true)).toBeUndefined();
});
