# Gives each note of a git repository a title, in a worktree of its own, and merges the commits.
name: title-the-notes
mode: mapreduce
map:
  input: git ls-files '*.md'
  agent_template:
    - lambda: title.js
      capture: title
    - shell: |
        printf '# %s\n\n%s\n' ${title} "$(cat ${item})" > ${item}
        git commit --quiet --message "Give ${item} a title" -- ${item}
      when: ${title}
      commit_required: true
reduce:
  - shell: echo "Looked at ${map.total} notes, and ${map.failed} failed"
