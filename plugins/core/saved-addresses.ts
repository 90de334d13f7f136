import type { SavedAddress } from '../../schemas/addresses.js'
import { say } from './messages/core.js'
import { Refusal } from './refusal.js'
import { spelledAs } from './spellings.js'
import { maskPii } from './views/mask.js'

interface AddressChoice {
  address?: string
  address_id?: string
}

/** The facts of a tool that takes `address` or `address_id`. */
export const addressFacts = {
  address_on_file: {
    type: 'boolean' as const,
    label: 'The address was chosen from those on file',
    read: (_loaded: unknown, { args }: { args: AddressChoice }): boolean => args.address_id !== undefined,
  },
}

/** The address that was typed, or the customer's address with that id. It is absent if neither was given. */
export function chosenAddress(saved: SavedAddress[], { address, address_id }: AddressChoice): AddressChoice {
  if (address_id === undefined) return { address }
  if (address !== undefined) throw Refusal.invalidArgument('ONE_ADDRESS_REQUIRED', say.addressOrId)
  return addressWithId(saved, address_id)
}

/** For an id that is not one of the customer's, the refusal lists theirs, masked. */
function addressWithId(saved: SavedAddress[], typed: string): SavedAddress {
  const ids = saved.map(({ address_id }) => address_id)
  const found = saved[ids.indexOf(spelledAs(typed, ids))]
  if (found) return found
  const choices = saved.map(({ address_id, address, is_default, order_nos = [] }) => {
    const marks = [maskPii('address', address), ...(is_default ? ['default'] : []), ...order_nos.slice(0, 3)]
    return `${address_id} (${marks.join(' | ')})`
  })
  throw Refusal.invalidArgument(
    'UNKNOWN_ADDRESS',
    choices.length > 0 ? say.unknownAddress({ choices: choices.join('; ') }) : say.noAddresses,
    'Use the one that the user means, or give the whole new address as "address".',
  )
}
