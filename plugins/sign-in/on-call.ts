// How the `ops-mcp` command signs in to the governance API. The command imports these names too.

export const ON_CALL_CLIENT = 'ops-mcp-on-call'
export const ON_CALL_SCOPE = 'ops-mcp:governance'
/** Not the audience of the MCP endpoint, so that neither kind of token opens the other's routes. */
export const ON_CALL_AUDIENCE = 'urn:ops-mcp:governance'
/** The command gets no refresh token, as an AI agent on the same computer could read it. */
export const ON_CALL_SECONDS = 600
