forge: {name: tools, version: 1.0.0}
tools:
  - {type: cli, name: say, description: Says, command: echo, params: {text: string}}
  - type: pipeline
    name: twice
    description: Says two things
    steps:
      - {tool: say, input: {text: one}, output_var: first}
      - {tool: say, input: {text: "after {{first.exit_code}}"}}
