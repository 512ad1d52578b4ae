export const secretOf = ({ url }) => url.split('#')[1];

export async function linkFor(admin, { id }) {
  const { link, userErrors } = await admin.ask(
    `mutation { accountLinkIssue(userId: "${id}") { link { url } userErrors { code } } }`,
  );
  return link ? secretOf(link) : userErrors[0].code;
}

/** The activated account's client, or undefined if the link does not work. */
export async function redeem(haazir, secret, password = 'a new password') {
  const { token } = await haazir.nobody.ask(
    `mutation { accountLinkRedeem(secret: "${secret}", password: "${password}") { token } }`,
  );
  return token ? haazir.as(token) : undefined;
}

export const works = async (caller) => !(await caller.graphql('{ viewer { id } }')).errors;
