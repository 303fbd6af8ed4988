version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    # The arrows of docs/architecture.md.
    depguard:
      rules:
        policies:
          files: ["**/policies/**"]
          deny:
            - { pkg: github.com/sluice-run/sluice/runtimes, desc: policies import nothing of ours }
            - { pkg: github.com/sluice-run/sluice/sandbox, desc: policies import nothing of ours }
            - { pkg: github.com/sluice-run/sluice/engine, desc: policies import nothing of ours }
        runtimes:
          files: ["**/runtimes/**", "!$test"]
          deny:
            - { pkg: github.com/sluice-run/sluice/policies, desc: a runtime asks its host and decides nothing }
            - { pkg: github.com/sluice-run/sluice/sandbox, desc: runtimes import nothing above them }
            - { pkg: github.com/sluice-run/sluice/engine, desc: runtimes import nothing above them }
        builtins:
          files: ["**/runtimes/javascript/**", "!$test"]
          deny:
            - { pkg: os$, desc: a built-in reaches the world through Host alone }
            - { pkg: os/exec, desc: a built-in reaches the world through Host alone }
            - { pkg: net$, desc: a built-in reaches the world through Host alone }
            - { pkg: net/http, desc: a built-in reaches the world through Host alone }
        sandbox:
          files: ["**/sandbox/**"]
          deny:
            - { pkg: github.com/sluice-run/sluice/engine, desc: the sandbox knows nothing of workflows }
        libraries:
          files: ["!**/cmd/**"]
          deny:
            - { pkg: github.com/spf13/cobra, desc: flags belong to the commands }
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: error-naming
        - name: errorf
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming
    staticcheck:
      # Messages that users search for, and those that repeat Node's, start in upper case.
      checks: ["all", "-ST1005", "-ST1000", "-ST1003"]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/sluice-run/sluice]
