name: café
mode: mapreduce
setup:
  - shell: |
      echo one
      echo two
    capture: words
    retry: {attempts: 2, backoff: linear}
    on_failure: {commands: [echo again], fail_workflow: true}
map:
  input: rows.json
  json_path: $.rows[*]
  filter: score > 2
  timeout_config: {agent_timeout_secs: 5}
  agent_template:
    commands:
      - lambda: whisper.js
        when: ${item.score} < 9
        on_failure: {shell: echo mend, max_attempts: 2}
reduce:
  - foreach: {input: [a, b], parallel: 2, do: [{write_file: {path: out, content: é, create_dirs: true}}]}
  - handler: {name: deploy, attributes: {}}
error_policy: {on_item_failure: skip}
