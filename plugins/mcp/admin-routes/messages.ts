import { defineMessages } from '../../core/messages/message.js'

export const say = defineMessages('admin_routes', {
  done: { en: 'Done in the admin UI.', 'zh-CN': '已在管理后台完成。' },
  doneWithoutLock: {
    en: 'Done in the admin UI without a lock, as the store did not answer.',
    'zh-CN': '已在管理后台完成；因存储无响应，未加锁。',
  },
  storeTooSlow: {
    en: 'Nothing was paid, as the store is too slow to check for another payment. Try again in a moment.',
    'zh-CN': '未付款：存储响应过慢，无法检查是否已有另一笔付款。请稍后重试。',
  },
  answered: { en: 'The route answered HTTP {status}.', 'zh-CN': '该路由返回了 HTTP {status}。' },
})
