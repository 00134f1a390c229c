# yaml-language-server: $schema=../../contracts/schemas/preregistration.schema.json
schema_version: 1
conflict_of_interest: >-
  This benchmark was made for Vox. Its makers chose the problems and the contexts, and the problems
  and their references are model-written. Vox's own compiler judges the Vox programs. The same makers
  trained the tuned model, which is a stand-in for MENS. Nothing here ranks models or languages.
language: vox
supersedes: 8e349874cbe6e1d46d553e197db3552dc19892f96e3ad78ecb5ce9e9d9979229
design:
  tiers: [T3]
  conditions: [C0]
  languages: [vox]
  models: [base, stand-in, retrained]
hypotheses:
  - estimand: E5
    statement: Writing a return type after -> in place of to changes the base model's pass@1.
    tiers: [T3]
    conditions: [C0]
  - estimand: E6
    statement: The model trained on to passes less, under ->, than it does once retrained.
    tiers: [T3]
    conditions: [C0]
sampling:
  n: 5
  temperature: 0.6
  top_p: 0.95
  # Over twice the longest reference. Small models often run on, and a reply that is cut is a miss.
  max_tokens: 256
  seed: 1
  greedy: false
limits:
  cpu_seconds: 3
  memory_mb: 512
thresholds:
  max_infra_rate: 0.05
  max_truncation_rate: 0.5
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
