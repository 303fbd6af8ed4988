version: 2
swarm:
  name: Café
  lead: editor
  agents:
    editor: {description: Shortens, delegates_to: [writer]}
    writer: writer.md
