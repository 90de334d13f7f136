export { vendureOrders } from './orders.js'
export { vendureProducts } from './products.js'
