commands:
  - {name: build, shell: make café}
