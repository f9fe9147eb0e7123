summary: A quick first look, with enough null and planted cases for tight intervals.
methods:
  - fisher
  - camera
  - camera-flex
  - fgsea[multilevel=false]
  - gsa
  - padog
  - roast
  - neat
  - control-random
  - control-size
  - control-expression
protocols: {observed: 1, gene-labels: 12, sample-labels: 12, decoys: 12, spike-in: 34}
settings: {permutations: 500}
# With seven targets the tiers are wide, so power breaks ties.
scoring: {order: [identified, power]}
