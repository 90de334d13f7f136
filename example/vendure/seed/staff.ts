// One Vendure administrator for each staff account of the identity provider, with a Vendure role of their own.
import { ACCOUNTS } from '../../accounts.js'
import { OR_ERROR, PASSWORD, type Entity, type VendureSession } from '../api.js'

const READ = ['ReadOrder', 'ReadCustomer', 'ReadCatalog']
// Vendure has one permission for notes, cancellations and refunds. The suite's roles tell them apart.
const SUPPORT = [...READ, 'UpdateOrder']
const CATALOG = ['ReadCatalog', 'UpdateCatalog']

const PERMISSIONS: Record<string, string[]> = {
  cs_agent: SUPPORT,
  cs_senior: SUPPORT,
  supervisor: SUPPORT,
  merchandiser: CATALOG,
  merch_lead: CATALOG,
  ops_admin: [...SUPPORT, 'UpdateCatalog'],
  trainee: READ,
}

/** The identity provider calls this account a senior, but Vendure lets it only read. */
export const TRAINEE = 'senior9'

export const STAFF = [
  ...ACCOUNTS.filter(({ role }) => role in PERMISSIONS),
  { userId: TRAINEE, role: 'trainee', site: 'us', may: 'a senior to the suite, but read-only in Vendure' },
]

export async function seedStaff(admin: VendureSession): Promise<void> {
  const channels = await seedChannels(admin)
  const roleIds = new Map<string, string>()
  for (const { userId, role, site } of STAFF) {
    const code = `${role}-${site}`
    const roleId = roleIds.get(code) ?? (await createRole(admin, code, PERMISSIONS[role], channels[site]))
    roleIds.set(code, roleId)
    await admin.send(
      'mutation ($input: CreateAdministratorInput!) { createAdministrator(input: $input) { id } }',
      {
        input: {
          firstName: userId,
          lastName: '',
          emailAddress: userId,
          password: PASSWORD,
          roleIds: [roleId],
        },
      },
    )
  }
}

async function createRole(
  admin: VendureSession,
  code: string,
  permissions: string[] | undefined,
  channel: Entity | undefined,
): Promise<string> {
  const { role } = await admin.send<{ role: Entity }>(
    'mutation ($input: CreateRoleInput!) { role: createRole(input: $input) { id } }',
    { input: { code, description: code, permissions, channelIds: [channel?.id] } },
  )
  return role.id
}

/** Site `us` is the default channel, which also sells in yen. Site `eu` is a second, empty one. */
async function seedChannels(admin: VendureSession): Promise<Record<string, Entity>> {
  const { us } = await admin.send<{ us: Entity & { zone: Entity } }>(
    '{ us: activeChannel { id zone: defaultTaxZone { id } } }',
  )
  const { eu } = await admin.send<{ eu: Entity }>(
    `mutation ($us: ID!, $zone: ID!) {
      updateChannel(input: { id: $us, availableCurrencyCodes: [USD, JPY] }) { ${OR_ERROR} }
      eu: createChannel(input: {
        code: "eu", token: "eu", defaultLanguageCode: en, defaultCurrencyCode: EUR, pricesIncludeTax: true,
        defaultTaxZoneId: $zone, defaultShippingZoneId: $zone
      }) { ... on Channel { id } ${OR_ERROR} }
    }`,
    { us: us.id, zone: us.zone.id },
  )
  return { us, eu }
}
