# `require_serial` runs one process, which loads the model once.
- id: zhubi
  name: zhubi
  description: Finds spelling errors in Chinese text.
  entry: zhubi check
  language: node
  files: &files (?i)\.(txt|md|markdown|mdx|html|htm|xhtml|vue|xml|json|jsonc|arb|yaml|yml|po|srt|vtt|ass|ssa)$
  require_serial: true
- id: zhubi-fix
  name: zhubi --fix
  description: Finds spelling errors in Chinese text, and applies the safe suggestions.
  entry: zhubi check --fix
  language: node
  files: *files
  require_serial: true
