summary: The list methods of Buzzao et al. 2024, on the top 50 to 1,000 genes.
methods:
  - ease[count_unmeasured=true,list=top:50]
  - ease[count_unmeasured=true,list=top:100]
  - ease[count_unmeasured=true,list=top:250]
  - ease[count_unmeasured=true,list=top:500]
  - ease[count_unmeasured=true,list=top:1000]
  - fisher[count_unmeasured=true,list=top:50]
  - fisher[count_unmeasured=true,list=top:100]
  - fisher[count_unmeasured=true,list=top:250]
  - fisher[count_unmeasured=true,list=top:500]
  - fisher[count_unmeasured=true,list=top:1000]
  - cepa-ora[combine=minimum,list=top:50]
  - cepa-ora[combine=minimum,list=top:100]
  - cepa-ora[combine=minimum,list=top:250]
  - cepa-ora[combine=minimum,list=top:500]
  - cepa-ora[combine=minimum,list=top:1000]
  - spia[counting=original,omit_no_overlap=true,list=top:50]
  - spia[counting=original,omit_no_overlap=true,list=top:100]
  - spia[counting=original,omit_no_overlap=true,list=top:250]
  - spia[counting=original,omit_no_overlap=true,list=top:500]
  - spia[counting=original,omit_no_overlap=true,list=top:1000]
  - anubix[sampling=original,omit_unlinked=true,list=top:50]
  - anubix[sampling=original,omit_unlinked=true,list=top:100]
  - anubix[sampling=original,omit_unlinked=true,list=top:250]
  - anubix[sampling=original,omit_unlinked=true,list=top:500]
  - anubix[sampling=original,omit_unlinked=true,list=top:1000]
  - binox[flip_depleted=true,list=top:50]
  - binox[flip_depleted=true,list=top:100]
  - binox[flip_depleted=true,list=top:250]
  - binox[flip_depleted=true,list=top:500]
  - binox[flip_depleted=true,list=top:1000]
  - neat[tail=two-sided,flip_depleted=true,list=top:50]
  - neat[tail=two-sided,flip_depleted=true,list=top:100]
  - neat[tail=two-sided,flip_depleted=true,list=top:250]
  - neat[tail=two-sided,flip_depleted=true,list=top:500]
  - neat[tail=two-sided,flip_depleted=true,list=top:1000]
  - netpea[count_outside=true,list=top:50]
  - netpea[count_outside=true,list=top:100]
  - netpea[count_outside=true,list=top:250]
  - netpea[count_outside=true,list=top:500]
  - netpea[count_outside=true,list=top:1000]
protocols: {observed: 1, gene-labels: 30}
settings: {statistic: trend-for-counts}
filter_counts: false
blind: false
ignore_pairs: true
pool_gene_labels: true
least_signal: {genes: 15, q: 0.2}
scoring: {missing_as_one: true, null_on_true_sets: true, weigh: datasets, order: [specific_gain, power]}
