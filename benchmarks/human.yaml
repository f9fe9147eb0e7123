# The reference human suite, with MalaCards' relevance as a second truth.
name: human
organism: hsa
datasets: ../../shared/data/expression/datasets.tsv
sets: ../../shared/data/genesets/kegg-hsa.gmt
related: ../../shared/data/truth/disease-pathway-network.tsv
relevance: ../../shared/data/truth/malacards-kegg.tsv
disease_codes: ../../shared/data/truth/malacards-datasets.tsv
topology: ../../shared/data/topology/kgml-hsa.tar.gz
networks:
  string: ../../shared/data/networks/string-hsa.tsv.gz
  funcoup: ../../shared/data/networks/funcoup-hsa.tsv.gz
replicates: 6
