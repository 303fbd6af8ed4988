version: 2
workflow:
  name: Café
  start_node: draft
  execution_timeout: 60
  all_agents: {model: small, streaming: false}
  agents:
    writer: {agent_file: writer.md}
    editor:
      description: Shortens
      system_prompt: |
        Keep every fact.
        Drop the rest.
      request_timeout: 5
  nodes:
    draft:
      input_lambda: whisper.js
      lead: writer
      agents:
        - {agent: writer, delegates_to: [editor], reset_context: false}
    publish:
      dependencies: [draft]
      output_command: echo ${NO_SUCH_NAME:=done}
      output_timeout: 5
