#!/bin/sh
# The contrastive paper's experiment: trains and scores each run, then prints the tables.
. models/research/experiments/common.sh
TESTS="models/data/test/sighan13.tsv models/data/test/sighan14.tsv models/data/test/sighan15.tsv"
# The best nonzero value on dev/ among those tried below.
ALPHA=1e-5

# SYSTEM RUN [OPTION…]
train_run() {
  run_module train_system "$@"
  export_model "$1" "$2" "$WORK/$2"
  run_eval --model "$WORK/$2" models/data/dev/sighan15.tsv > "$WORK/$2/dev.jsonl"
}

# RUN [PAIRS…]
evaluate_run() {
  directory=$WORK/$1
  shift
  run_eval --model "$directory" --save "$directory/outputs.tsv" "$@" > "$directory/sighan.jsonl"
}

run_module cache_states
run_module pretrain_modalities

for system in bert dcn realise; do
  train_run $system $system
  train_run $system $system-rcl --alpha $ALPHA
  for run in $system $system-rcl; do
    evaluate_run $run $TESTS
    run_eval --model $WORK/$run --save $WORK/$run/examples.tsv $EXPERIMENTS/paper-examples.tsv > /dev/null
  done
  run_eval --predictions $WORK/$system-rcl/outputs.tsv --against $WORK/$system/outputs.tsv $TESTS > $WORK/$system-rcl/against.jsonl
done

for alpha in 1e-4 1e-3; do
  train_run realise realise-$alpha --alpha $alpha
done

for term in pinyin confusion; do
  train_run realise realise-$term --alpha $ALPHA --terms $term
  evaluate_run realise-$term models/data/test/sighan15.tsv
  tail -n "$(wc -l < $WORK/realise-$term/outputs.tsv)" $WORK/realise-rcl/outputs.tsv > $WORK/realise-$term/both.tsv
  run_eval --predictions $WORK/realise-$term/outputs.tsv --against $WORK/realise-$term/both.tsv models/data/test/sighan15.tsv > $WORK/realise-$term/against.jsonl
done

# The two committed models. Each run continues from the previous one; a larger α lowered F on dev/.
EXTENDED_OPTIONS="--alpha 1e-6 --channel"
train_run realise realise-channel $EXTENDED_OPTIONS
train_run realise realise-deep $EXTENDED_OPTIONS --frozen-layers 2 --tokens 7e5 --learning-rate 5e-4 --sighan-ratio 0.2 0.6 --seed 1 --start "$PWD/$WORK/realise-channel/adapters.bin"
train_run dcn dcn-deep $EXTENDED_OPTIONS --frozen-layers 2 --tokens 3.5e5 --learning-rate 4e-4 --sighan-ratio 0.3 0.6 --seed 2 --start "$PWD/$WORK/realise-deep/adapters.bin"
for system in dcn realise; do
  export_model $system $system-deep models/papers/$system-rcl
  evaluate_run $system-deep $TESTS
  run_eval --model models/papers/$system-rcl --save $WORK/$system-deep/examples.tsv $EXPERIMENTS/paper-examples.tsv > /dev/null
done

node models/prepare/papers/contrastive-tables.ts
