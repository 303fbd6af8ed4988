# sluice run workflow.yml --prompt "$(git log --format=%s -20)"
version: 2
workflow:
  name: Release notes
  start_node: draft
  agents:
    writer: agents/writer.md
    editor:
      description: Shortens a text and keeps its facts
      system_prompt: You shorten what you are given, and keep every fact.
  nodes:
    draft:
      input_lambda: changes.js
      agents:
        - agent: writer
          delegates_to: [editor]
    publish:
      dependencies: [draft]
      input_lambda: page.js
