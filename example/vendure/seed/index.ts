import { VendureSession } from '../api.js'
import { placeOrder, SAMPLE_ORDERS, type Purchase } from './orders.js'
import { seedProducts } from './products.js'
import { seedStaff } from './staff.js'

export interface Shop {
  admin: VendureSession
  /** Places one more order, and gives its code. */
  buy(this: void, purchase?: Purchase): Promise<string>
}

export async function seed(origin: string): Promise<Shop> {
  const admin = await VendureSession.signIn(origin, 'superadmin')
  await seedStaff(admin)
  const variantIds = await seedProducts(admin)
  const buy: Shop['buy'] = (purchase = {}) => placeOrder(origin, admin, variantIds.get('ESPRESSO'), purchase)
  for (const purchase of SAMPLE_ORDERS) await buy(purchase)
  return { admin, buy }
}
