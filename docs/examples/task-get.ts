import { defineRouteTool, Untrusted } from 'fastify-ops-mcp'
import Type from 'typebox'

export const taskGet = defineRouteTool({
  name: 'task_get',
  route: 'GET /api/tasks/:id',
  risk: 'R0',
  scope: 'task:read',
  roles: ['staff'],
  description: {
    does: 'Shows one task.',
    useWhen: 'You have its id.',
    notWhen: 'You have only its name: ask for the id.',
    returns: 'Its name and status.',
  },
  output: Type.Object({ id: Type.Integer(), name: Untrusted(255), status: Type.String() }),
})
