summary: The 13 contestants and the conventions of Nguyen et al. 2019.
methods:
  - fisher[count_unmeasured=true]
  - webgestalt[omit_no_overlap=true]
  - gostats[omit_no_overlap=true]
  - ks
  - wilcoxon
  - gsea[counting=original,permutations=1000]
  - gsa[counting=original,permutations=1000]
  - padog[counting=original,permutations=1000]
  - spia[counting=original,omit_no_overlap=true]
  - rontotools[counting=original,omit_no_overlap=true]
  - cepa-ora[combine=minimum,nodes=entries,draws=1000]
  - cepa-gsa[combine=minimum,nodes=entries,permutations=1000]
  - pathnet[counting=original]
protocols: {observed: 1, control-pool: 2000}
settings: {list: nguyen, statistic: welch, sequential: false}
filter_counts: false
blind: false
ignore_pairs: true
scoring: {top: 0, order: [specific_gain, power]}
