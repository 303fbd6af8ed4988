mode: mapreduce
setup:
  - shell: echo ${WORD}
    capture: word
  - shell: echo never
    when: "false"
map:
  input: echo '[1, 2]'
  max_parallel: 1
  agent_template:
    - shell: echo ${word} ${item}
reduce:
  - shell: echo ${map.successful} ${word}
