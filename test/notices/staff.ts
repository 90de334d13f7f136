import { ACCOUNTS, findUser } from '../../example/accounts.js'
import type { Channel, Notice, Notifier, PeopleQuery, Person } from '../../index.js'
import { suiteOf } from '../../plugins/mcp/decorator.js'
import { eventually, type Scene } from '../operations/scene.js'

/** It ignores the tenant and the roles that it is asked for, as a careless host would. */
export function findPeople({ userIds = [] }: PeopleQuery): Person[] {
  return [...ACCOUNTS, ...userIds.flatMap((id) => findUser(id) ?? [])].map(({ userId, role, site }) => ({
    userId,
    tenant: site,
    roles: [role],
    name: userId === 'supervisor' ? 'Sue Pervisor' : undefined,
    language: userId === 'admin2' ? 'zh-Hans' : undefined,
    email: `${userId}@shop.example`,
  }))
}

/** Waits until each request is in its readers' mailboxes, so that a jump of the clock cannot split the burst. */
export async function gathered({ bff }: Scene, ids: string[]) {
  for (const id of ids) {
    await eventually(`${id} waits to be folded`, async () => {
      const operation = await suiteOf(bff)?.operations.get(id)
      return operation?.notices.every(({ type, told }) => type !== 'approval.requested' || told)
    })
  }
}

type Letter = Notice & { to: string; text: string }

/** Keeps what its notifiers are given. */
export function openInbox() {
  const letters: Letter[] = []
  const state = { isDown: false, failures: 0, beforeSending: async (_to: string) => {} }
  const notifier = (id: string, to: Notifier['to']): Notifier => ({
    id,
    to,
    async send(notice, { address = id }) {
      await state.beforeSending(address)
      if (state.isDown) throw new Error(`It is down, for the ${++state.failures}. time`)
      const text = [notice.title, ...notice.sections.map((each) => each.text)].join('\n')
      letters.push({ ...notice, to: address, text })
    },
  })
  const about = (pattern: string) => letters.filter(({ text }) => new RegExp(pattern, 's').test(text))
  return {
    state,
    about,
    people: notifier('people', (person) => person.userId),
    channel: (id: string, channel: Channel) => notifier(id, channel),
    readersOf: (pattern: string) =>
      about(pattern)
        .map(({ to }) => to)
        .sort(),
    told: (to: string, pattern: string) =>
      eventually(`${to} is told "${pattern}"`, () => about(pattern).find((each) => each.to === to)),
  }
}
