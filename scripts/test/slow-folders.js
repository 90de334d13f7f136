/** Tests in these folders need a browser, several processes or an outside program. `npm test` leaves them out. */
export const SLOW_FOLDERS = [
  'test/chaos',
  'test/console',
  'test/deployment',
  'test/monolith',
  'test/postgres',
  'test/release-1',
  'test/vendure',
]
