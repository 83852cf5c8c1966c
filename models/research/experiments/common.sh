# Shared by both experiments. They run from the repository root, and training resumes from its checkpoints.
set -eu
WORK=models/work/papers
EXPERIMENTS=models/research/experiments

# MODULE [ARGUMENT…]
run_module() {
  module=$1
  shift
  sh models/python.sh -m "research.$module" "$@"
}

# SYSTEM RUN DIRECTORY: exports a run as a model directory.
export_model() {
  run_module export "$1" "$PWD/$3" --run "$2"
  node models/prepare/release.ts "$3"
}

run_eval() {
  node dist/node/cli.js eval --json "$@"
}

npm run setup
[ -f $WORK/modalities.json ] || node --max-old-space-size=6000 models/prepare/papers/examples.ts
