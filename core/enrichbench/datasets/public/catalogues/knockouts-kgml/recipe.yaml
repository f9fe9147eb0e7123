# The datasets of knockouts, with only the pathways that have a diagram. Every method then ranks the
# same pathways, whether or not it uses topology.
based_on: knockouts
keys:
  note: >-
    knockouts-kgml has the experiments of knockouts, whose cautions apply, and only the pathways
    that have a diagram. The genes and groups of 24 experiments are model-labelled, and those of ten
    are H. Ai's (PathwayKO).
sets:
  kegg:
    source: kegg
    file: mmu_kegg_genes.rda
    node: mmu_kegg_genes
    ids: [NCBI mouse]
    titles: {source: kegg, file: mmu_kegg_descriptions.rda, node: mmu_kegg_descriptions}
    only_with_topology: true
