version: 2
workflow:
  name: Note
  start_node: draft
  agents:
    writer: {description: Writes, system_prompt: Writer}
  nodes:
    draft:
      agents: [{agent: writer}]
    publish:
      dependencies: [draft]
      input_command: echo published
