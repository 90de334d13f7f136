export type { VendureOptions } from './admin-api.js'
export { vendureOrders } from './orders.js'
export { vendureProducts, type VendureProductOptions } from './products.js'
