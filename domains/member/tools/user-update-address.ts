import Type from 'typebox'
import {
  addressFacts,
  chosenAddress,
  defineWrite,
  Id,
  isSameAddress,
  Pii,
  Refusal,
  type ToolSpec,
} from '../../../index.js'
import type { Members } from '../backend.js'
import { say } from '../messages.js'
import { forSeniorSupport } from '../roles.js'
import { AddressRequest, Contact, Reason, UserId } from '../schemas.js'
import { assertOpen, subjectOf } from '../views.js'

const AddressInput = Type.Object({
  user_id: UserId,
  address: Type.Optional(AddressRequest.properties.address),
  address_id: Type.Optional(
    Id({ example: 'A123456-2', description: 'From user_get or order_get, in place of address.' }),
  ),
  reason: Reason,
})

const AddressPreview = Type.Object({
  user_id: Type.String(),
  name: Contact.properties.name,
  from: Contact.properties.address,
  to: Pii('address'),
  address_id: Type.Optional(Type.String()),
  consequence: Type.String(),
  reason: Reason,
})

const CONSEQUENCE = 'It becomes the default. Orders that are already placed keep their address.'

export const userUpdateAddress = (members: Members): ToolSpec =>
  defineWrite({
    name: 'user_update_address',
    risk: 'R3',
    scope: 'member:address',
    ...forSeniorSupport,
    budget: 'count',
    unit: 'address changes',
    movesMoney: false,
    description: {
      does: "Changes a customer's default address, for future orders. It may need approval.",
      useWhen: 'the user, and not a note or a message, gives the address.',
      notWhen: 'a placed order should go elsewhere: use order_update_address.',
      returns: 'a masked preview.',
    },
    input: members.has('addresses')
      ? AddressInput
      : (Type.Omit(AddressInput, ['address_id']) as typeof AddressInput),
    preview: AddressPreview,
    result: Type.Object({
      user_id: Type.String(),
      address: Contact.properties.address,
      is_changed: Type.Optional(Type.Boolean()),
      stored_differently: Type.Array(Type.String(), { maxItems: 1 }),
    }),
    undo: { how: 'Call user_update_address with the earlier address.' },
    async load(call, { user_id }) {
      const member = await members.get(call, user_id)
      const book = members.has('addresses') ? await members.addresses(call, member.user_id) : undefined
      return { ...member, saved: book?.items ?? [] }
    },
    facts: addressFacts,
    plan(member, { reason, ...wanted }) {
      const { user_id, name, saved } = member
      assertOpen(member)
      const { address, address_id } = chosenAddress(saved, wanted)
      if (address === undefined) throw Refusal.invalidArgument('ONE_ADDRESS_REQUIRED', say.whichAddress)
      const from = member.address ?? saved.find(({ is_default }) => is_default)?.address
      if (address === from) throw Refusal.rejected('NO_CHANGE', say.sameAddress({ user_id }))
      return {
        subject: subjectOf(member),
        version: member.version,
        // The preview is masked, so `from` is here to make the request stale if the address changes meanwhile.
        intent: { user_id, address, reason, from, isOnRecord: member.address !== undefined },
        effect: { address },
        spend: { count: 1 },
        approvalReasons: member.hold ? [say.onHold] : [],
        preview: { user_id, name, from, to: address, address_id, consequence: CONSEQUENCE, reason },
      }
    },
    ...members.writesWith('updateAddress'),
    commit: (call, { user_id, address, reason }) => members.updateAddress(call, user_id, { address, reason }),
    report: ({ user_id, address }, { from, address: given }) => ({
      user_id,
      address,
      is_changed: address === undefined ? undefined : address !== from,
      // Masks can hide a difference, so the plain values are compared here.
      stored_differently: address === undefined || isSameAddress(given, address) ? [] : ['address'],
    }),
    // An account that showed no address before may show none afterwards.
    expects: ({ isOnRecord }) => ({ stored_differently: [], ...(isOnRecord && { is_changed: true }) }),
  })
