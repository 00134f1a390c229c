# yaml-language-server: $schema=../schemas/preregistration.schema.json
# Fixed before any reply is drawn. Once it is signed, a change must name what it supersedes.
schema_version: 1
conflict_of_interest: >-
  This benchmark was made for Vox. Its makers chose the problems and the contexts, and the problems
  and their references are model-written. Vox's own compiler judges the Vox programs, and Vox's
  makers also train a model that may be scored. Nothing here ranks models or languages.
language: vox
hypotheses:
  - estimand: E1
    statement: Fine-tuning on Vox raises pass@1 in Vox.
  - estimand: E2
    statement: Showing a model Vox's grammar, examples or reference raises pass@1 in Vox.
    conditions: [C1, C2, C3]
  - estimand: E3
    statement: A model passes less in Vox than in other languages.
    conditions: [C0, C3]
  - estimand: E4
    statement: A model fine-tuned on Vox does otherwise in Vox than its base does in Python.
    against: [python]
  - estimand: E5
    statement: A change to Vox's syntax changes pass@1 on the syntax tier.
  - estimand: E6
    statement: A model trained on an older syntax passes less than it does once retrained.
sampling:
  n: 5
  temperature: 0.6
  top_p: 0.95
  # What the recordings were drawn with. For your own models, leave it out: the default is 16,384.
  max_tokens: 256
  seed: 1
  greedy: false
limits:
  cpu_seconds: 3
  memory_mb: 512
thresholds:
  max_infra_rate: 0.05
  max_truncation_rate: 0.25
corpus:
  min_cases: 20
  min_problem_kill_rate: 0.85
  min_tier_kill_rate: 0.95
  refuse_duplicates: templates
leakage:
  ngram: 8
  max_overlap: 0.3
analysis:
  k: [1, 5]
  confidence: 0.95
  alpha: 0.05
  halfway: 10
  power: 0.8
  bootstrap_replicates: 2000
  seed: 1
