# yaml-language-server: $schema=../../contracts/schemas/preregistration.schema.json
schema_version: 1
conflict_of_interest: >-
  This benchmark was made for Vox. Its makers chose the problems and the contexts, and the problems
  and their references are model-written. Vox's own compiler judges the Vox programs. The same makers
  trained the tuned model, which is a stand-in for MENS. Nothing here ranks models or languages.
language: vox
design:
  tiers: [T3]
  conditions: [C0, C2]
  languages: [vox, python, typescript, rust]
  models: [base, stand-in]
hypotheses:
  - estimand: E1
    statement: Fine-tuning on Vox raises pass@1 in Vox.
    tiers: [T3]
    conditions: [C0, C2]
  - estimand: E2
    statement: Showing the base model Vox's grammar and examples raises its pass@1 in Vox.
    tiers: [T3]
    conditions: [C2]
    models: [base]
  - estimand: E3
    statement: The base model passes less in Vox than in each other language.
    conditions: [C0]
    models: [base]
  - estimand: E4
    statement: The tuned model does otherwise in Vox than its base does in Python.
    against: [python]
sampling:
  n: 5
  temperature: 0.6
  top_p: 0.95
  # Over twice the longest reference. Small models often run on, and a reply that is cut is a miss.
  max_tokens: 256
  seed: 1
  greedy: false
  feedback_turns: 1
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
