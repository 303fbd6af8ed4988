forge: {name: café, version: "1"}
tools:
  - type: native
    name: whisper
    handler: {path: whisper.js}
    params:
      N: {type: integer, default: 1, validation: {max: 9}}
  - type: cli
    name: announce
    command: echo
    args:
      - |
        two
        lines
  - type: http
    name: fetch
    endpoint: https://example.com/{{N}}
    method: GET
    auth: {type: bearer, token: t}
    retry: {max_attempts: 2}
  - type: pipeline
    name: all
    steps:
      - {tool: whisper, input: {N: 2}, output_var: said}
      - {tool: announce, condition: said, error_policy: continue}
