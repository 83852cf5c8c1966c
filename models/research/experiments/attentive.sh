#!/bin/sh
# The attentive paper's experiment: trains and scores each system, then prints the tables and draws the figure.
. models/research/experiments/common.sh

for checker in cac dac; do
  run_module train_attentive $checker
  export_model $checker $checker models/papers/$checker
  run_eval --model models/papers/$checker --sensitivity all $WORK/test-*.tsv > $WORK/$checker/test.jsonl
  run_eval --model models/papers/$checker models/data/test/sighan15.tsv > $WORK/$checker/sighan.jsonl
done

node models/prepare/papers/ngram-baselines.ts
for baseline in mdmm dam csng; do
  run_eval --predictions $WORK/$baseline/outputs.tsv $WORK/test-*.tsv > $WORK/$baseline/test.jsonl
done

mkdir -p $WORK/standard
run_eval --sensitivity all $WORK/test-*.tsv > $WORK/standard/test.jsonl
node models/prepare/papers/attentive-tables.ts
