# Deletion of snf2 in yeast, without the ten cultures that its authors exclude.
organism: sce
keys:
  note: The truth of yeast48, the sets that hold SNF2, is nominal. It is meant for --protocols subsample.
sets:
  go-bp: {source: gageData, file: go.sets.sc.rda, node: go.sets.sc, keep: {source: gageData, file: go.subs.sc.rda,
      node: go.subs.sc/BP}, ids: [orfs], sizes: [15, 500]}
maps:
  orfs: {source: gageData, file: orf2eg.rda, node: orf2eg, columns: [name, value]}
matrices:
  counts: {source: counts, member: .gbgout, header: false, column: '1', ids: [orfs], scale: counts}
sources:
  counts:
    credit: Schurch, Gierlinski, Cole, Schofield et al. 2016 (ERP004763); the Barton group
    terms: MIT
    address: https://raw.githubusercontent.com/bartongroup/profDGE48/5ff79149b1eb06629f6dea059c586ebd34086106/Preprocessed_data
    files:
      WT_countdata.tar.gz: 11b33cf3fb8bd9b7c229c81ec00f3ab502f61a1715d0f59821b9bc7a7eb625ac
      Snf2_countdata.tar.gz: 8cafcaa7052a760cbec9196605f1e588c58c76f772db064ace599c0bf07d727a
  gageData:
    credit: Gene Ontology; W. Luo's gageData
    terms: GPL-2+; GO is CC BY 4.0
    address: https://raw.githubusercontent.com/bioc/gageData/ebfd714c7da7ab878fef182504c75cb3270bd3ef/data
    files:
      go.sets.sc.rda: e931188e4aab0e34e339b0cfc3c45dd4115979efe4381ed485f39c7583af9b22
      go.subs.sc.rda: af6164d23fb9c6f4ed4146ab04e62c2b71c804df1f4c9bddc35ecf43eef34f41
      orf2eg.rda: 258951f0ee1dbb60b322c742ccb910dea174561ee60776888c4e4e4c3399d777
