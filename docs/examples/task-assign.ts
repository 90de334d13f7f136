import { defineRouteTool } from 'fastify-ops-mcp'
import Type from 'typebox'

const User = Type.Optional(Type.Integer())

export const taskAssign = defineRouteTool({
  name: 'task_assign',
  route: 'POST /api/tasks/:id/assign',
  load: 'GET /api/tasks/:id',
  risk: 'R2',
  scope: 'task:assign',
  roles: ['staff'],
  description: {
    does: 'Gives a task to a colleague.',
    useWhen: 'The user names the task and the colleague.',
    notWhen: 'Either is unclear.',
    returns: 'A preview, and then who has the task.',
  },
  preview: Type.Object({ id: Type.Integer(), from: User, to: User }),
  plan: (task: { id: number; assignee?: number }, args: { userId?: number }) => ({
    subject: { type: 'task', id: String(task.id) },
    preview: { id: task.id, from: task.assignee, to: args.userId },
  }),
  result: Type.Object({ id: Type.Integer(), assignee: User }),
  undo: { how: 'Assign it back.' },
})
