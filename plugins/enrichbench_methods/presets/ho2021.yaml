summary: The contestants, normality tests and pathways of Ho et al. 2021.
methods:
  - globaltest
  # The paper does not say whether its covariance was shrunk.
  - hotelling
  - hotelling[shrinkage=true,reference=original]
  - roast[permutations=1999]
  - pscore[test=wald]
  - gseattperm[counting=original,permutations=1000]
  - nstat[permutations=999]
  - ks-mean[counting=original,ordering=original,permutations=1000]
  - ks-variance[counting=original,ordering=original,permutations=1000]
protocols: {observed: null, gene-labels: null, sample-labels: null, spike-in: null}
settings: {sequential: false}
filter_counts: false
blind: false
scoring: {order: [specific_gain, power]}
normality:
  conventions: original
  # p53, mTOR, JAK-STAT, PI3K-Akt, Wnt, ErbB, MAPK, Ras, TGF-beta and TNF signalling in KEGG.
  sets: [hsa04115, hsa04150, hsa04630, hsa04151, hsa04310,
         hsa04012, hsa04010, hsa04014, hsa04350, hsa04668]
