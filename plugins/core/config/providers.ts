// Where each identity provider departs from the usual.
import type { Claims, OpsMcpOptions } from './options.js'

interface Preset {
  /** Defaults for the option `claims`. */
  claims?: (url: URL) => Claims
  /** What is wrong with options that this provider's tokens could never satisfy. */
  misfit?: (options: OpsMcpOptions) => string | false
  /** How to make it issue tokens for our audience. */
  audienceFix: string
  /** A client must ask for `<resource>/<scope>`, though the token holds the bare name. */
  qualifiesScopes?: boolean
}

const USUAL: Preset = { audienceFix: 'Ask for that resource, or add an audience mapper at the provider.' }

const PRESETS: Record<NonNullable<OpsMcpOptions['provider']>, Preset> = {
  okta: {
    // Its `sub` is the login name, which can change.
    claims: () => ({ user: 'uid', roles: 'groups' }),
    audienceFix: 'In Okta, make it the audience of the custom authorization server.',
  },
  keycloak: {
    claims: () => ({ roles: ['realm_access', 'roles'] }),
    audienceFix:
      'In Keycloak, add an Audience mapper to each client scope, with it as Included Custom Audience.',
  },
  entra: {
    // Its `sub` differs from one application to the next, so a requester could pass for another person.
    claims: () => ({ user: 'oid' }),
    misfit: ({ audience }) => !audience && 'set "audience" to the application (client) id of the endpoint',
    audienceFix: 'In Entra ID, set requestedAccessTokenVersion to 2 and ask for the scopes in the metadata.',
    qualifiesScopes: true,
  },
  auth0: {
    // It drops a custom claim that is named plain `roles`.
    claims: ({ origin }) => ({ roles: `${origin}/roles` }),
    misfit: ({ issuer }) => !issuer.endsWith('/') && 'end "issuer" with a slash, as its tokens do',
    audienceFix:
      'In Auth0, make it the identifier of an API and turn on the Resource Parameter Compatibility Profile.',
  },
}

export function presetOf({ provider }: Pick<OpsMcpOptions, 'provider'>): Preset {
  return provider ? PRESETS[provider] : USUAL
}
