import t from 'tap'
import { isSamePhone } from '../../index.js'

t.test('a number matches however it is written', async (t) => {
  const pairs = [
    ['13812341234', '+86 138-1234-1234'],
    ['13812341234', '008613812341234'],
    ['(206) 555-0142', '+1 206-555-0142'],
    ['12065550142', '206.555.0142'],
    ['07700 900123', '+44 7700 900123'],
    ['+44 (0)20 7946 0958', '020 7946 0958'],
    ['+44 020 7946 0958', '+442079460958'],
  ]
  for (const [one, other] of pairs) t.ok(isSamePhone(one, other) && isSamePhone(other, one), one)
})

t.test('part of a number, or the same digits in another country, is no match', async (t) => {
  const pairs = [
    ['13812341234', '12341234'],
    ['13812341234', '3812341234'],
    ['+1 206-555-0142', '555-0142'],
    ['+1 206-555-0142', '+44 206 555 0142'],
    ['', 'none'],
  ]
  for (const [one, other] of pairs) t.notOk(isSamePhone(one, other) || isSamePhone(other, one), other)
})
