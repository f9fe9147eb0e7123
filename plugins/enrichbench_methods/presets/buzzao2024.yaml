summary: The 20 contestants and the conventions of Buzzao et al. 2024.
methods:
  - ease[count_unmeasured=true]
  - fisher[count_unmeasured=true]
  - camera[trend=true]
  - camera-flex[trend=true]
  - fgsea[eps=0]
  # The paper's "GSEA" shuffles gene labels.
  - fgsea[multilevel=false]
  - gsa[counting=original]
  - gsva
  - padog[counting=original,count_unmeasured=true]
  - roast
  - cepa-ora[combine=minimum]
  - spia[counting=original,omit_no_overlap=true]
  - anubix[sampling=original,omit_unlinked=true]
  - binox[flip_depleted=true]
  - neat[tail=two-sided,flip_depleted=true]
  - netpea[count_outside=true]
protocols: {observed: 1, gene-labels: 30}
settings: {list: buzzao, statistic: trend-for-counts, sequential: false}
filter_counts: false
blind: false
ignore_pairs: true
pool_gene_labels: true
least_signal: {genes: 15, q: 0.2}
scoring: {missing_as_one: true, null_on_true_sets: true, weigh: datasets, order: [specific_gain, power]}
